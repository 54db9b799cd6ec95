/* Counts each seat's collective calls that end before some time, so that a pass that starts there
 * numbers the instances as one from the start would.
 *
 * Previews hold exact counts, so it reads only the nodes around that time. Files before version
 * 2.0.6 lack them, and are read from the start. */
#ifndef VIEWER_ANALYSIS_WAITS_ROLL_CALL_H
#define VIEWER_ANALYSIS_WAITS_ROLL_CALL_H

#include "viewer/analysis/pass.h"
#include "viewer/analysis/waits/seating.h"

struct roll_call {
    struct trace *trace;
    const struct call_type *types;
    struct seating *seating;
    double time;
    struct slog2_query *query; /* NULL once it is done */
    bool reads_from_start;
    bool is_unsure; /* a node was damaged */
};

struct roll_call roll_call_start(struct trace *trace, const struct call_type *types,
                                 struct seating *seating, double time);
void roll_call_free(struct roll_call *roll);

/* Returns whether it is done. */
bool roll_call_run(struct roll_call *roll, double deadline);

#endif
