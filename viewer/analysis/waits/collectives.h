/* Gathers collective calls, taken in order of start, into instances: the k-th call of each seat
 * of one communicator. */
#ifndef VIEWER_ANALYSIS_WAITS_COLLECTIVES_H
#define VIEWER_ANALYSIS_WAITS_COLLECTIVES_H

#include "common/key_table.h"
#include "viewer/analysis/waits/seating.h"

struct scan_arrival {
    int seat;
    struct occurrence call; /* once all have come: the last to start of the seats up to this */
};

struct instance {
    int communicator;
    int64_t number;
    struct call_type type;
    int absent; /* seats that have yet to come */
    int users;  /* calls that will ask about it */
    bool is_skipped, has_returned;
    double start, first_end;
    struct occurrence last_to_start, last_to_end, last_before_first_end;
    struct scan_arrival *arrivals;
    size_t arrival_count, arrival_room;
};

struct oddity {
    int64_t count;
    double first_time;
};

struct collectives {
    const struct call_type *types;
    struct seating *seating;
    int64_t *head_starts; /* the seats' calls before the pass, rising within each communicator */
    int64_t *floors;      /* by communicator: instances below this were given up */
    struct instance *instances;
    size_t instance_count, instance_room;
    int *unused;
    size_t unused_count, unused_room;
    struct key_table open; /* instances with absent seats */
    struct oddity misnamed, incomplete;
    struct oddity disjoint; /* that one seat left before another came, though none can */
};

/* The seats must have their counts from the roll call. */
struct collectives collectives_start(const struct call_type *types, struct seating *seating);
void collectives_free(struct collectives *all);

/* Returns the call's instance, to be left later, or NONE. */
int collectives_join(struct collectives *all, const struct occurrence *call, bool may_open);
void collectives_leave(struct collectives *all, int instance);

/* Once all calls that start before its end have joined: extends the call's wait. Returns false if
 * that depends on absent seats, unless it is forced to do without them. */
bool collectives_judge(struct collectives *all, int instance, struct wait *wait, bool forced);

/* At the end of the trace: skips the instances that still lack a seat. */
void collectives_close(struct collectives *all);

/* The line of the communicator's seat that has made the fewest calls, if any has made more. */
int collectives_laggard(const struct collectives *all, int communicator);

#endif
