/* A search for the one match that comes next, in time or by length. It runs in slices. */
#ifndef VIEWER_ANALYSIS_FIND_HUNT_H
#define VIEWER_ANALYSIS_FIND_HUNT_H

#include "viewer/analysis/find/find.h"

/* The order in time: by start, and parents before their children. */
bool occurs_before(const struct occurrence *a, const struct occurrence *b);

enum hunt_order { HUNT_LATER, HUNT_EARLIER, HUNT_SHORTER };

struct hit {
    struct occurrence what; /* an arrow's line is its sender's */
    int peer;               /* the line of an arrow's receiver; else NONE */
    bool runs_backwards;
};

/* What comes just before everything that starts at `time`, and is longer than anything. */
static inline struct hit hit_before(double time)
{
    return (struct hit){{{time, INFINITY}, NONE, NONE}, NONE, false};
}

struct hunt {
    struct trace *trace;
    struct finder *finder;
    enum hunt_order order;
    struct hit from, best;
    bool has_best;
    struct slog2_query *query; /* NULL once it is done */
    bool is_glancing;          /* at the top of the tree alone, for a length to beat */
    double reached;
};

/* The finder must outlive the hunt, which by length raises its `shortest`. */
struct hunt hunt_start(struct trace *trace, struct finder *finder, enum hunt_order order,
                       struct hit from);
void hunt_free(struct hunt *hunt);

/* Returns whether it is done. */
bool hunt_run(struct hunt *hunt, double deadline);

/* The share of the run's time that it has covered. */
double hunt_progress(const struct hunt *hunt);

#endif
