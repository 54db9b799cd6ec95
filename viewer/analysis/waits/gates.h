/* MPI_Init and MPI_Finalize. MPI does not promise that they hold the ranks together, so each is a
 * barrier of all ranks only if nobody leaves before the last has come. They are not numbered with
 * the collectives, since a trace may lack them on some ranks. */
#ifndef VIEWER_ANALYSIS_WAITS_GATES_H
#define VIEWER_ANALYSIS_WAITS_GATES_H

#include "viewer/analysis/waits/seating.h"

struct gate {
    bool *has_come; /* by seat */
    int absent;
    double first_end;
    struct occurrence last_to_start;
};

struct gates {
    const struct call_type *types;
    struct seating world;
    struct gate init, finalize;
};

struct gates gates_start(const struct trace *trace, const struct timelines *ranks,
                         const struct call_type *types);
void gates_free(struct gates *gates);

/* Takes the calls of both in order of start. */
void gates_join(struct gates *gates, const struct occurrence *call);

/* Once all calls that start before its end have joined: returns whether the call was part of a
 * barrier, and if so extends its wait. */
bool gates_judge(struct gates *gates, struct wait *wait);

#endif
