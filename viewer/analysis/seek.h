/* Steps from one state or event to another, anywhere in the file. */
#ifndef VIEWER_ANALYSIS_SEEK_H
#define VIEWER_ANALYSIS_SEEK_H

#include "viewer/analysis/find/hunt.h"

struct seek {
    struct trace *trace;
    const struct timelines *timelines;
    const bool *hidden;  /* by category; those are passed over */
    const bool *allowed; /* by timeline, or NULL for all */
    int timeline;        /* or NONE for any that is allowed */
    int category;        /* or NONE for any */
};

/* What it takes, for a hunt that must not block. The caller frees it. */
struct finder *seek_finder(const struct seek *seek);

/* The neighbour of `from` in order of start, parents before their children. */
bool seek_neighbour(const struct seek *seek, const struct occurrence *from, bool backwards,
                    struct occurrence *found);

/* The innermost state around `inner`. */
bool seek_parent(const struct seek *seek, const struct occurrence *inner, struct occurrence *found);

/* The state that a message's end belongs to: the outermost call, or else the innermost state. */
bool seek_state_at(const struct seek *seek, double time, struct occurrence *found);

#endif
