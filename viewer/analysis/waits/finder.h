/* The inside of the wait finder.
 *
 * Calls and arrows come in order of start. Each end of an arrow stays with its rank until the call
 * around it begins. A call that may have waited is held, in order of end, until the pass is beyond
 * it and all that it needs has begun. Causes end first, so they are given first. */
#ifndef VIEWER_ANALYSIS_WAITS_FINDER_H
#define VIEWER_ANALYSIS_WAITS_FINDER_H

#include "common/heap.h"
#include "viewer/analysis/messages/backward.h"
#include "viewer/analysis/scope.h"
#include "viewer/analysis/waits/collectives.h"
#include "viewer/analysis/waits/gates.h"
#include "viewer/analysis/waits/roll_call.h"

struct held_call {
    struct wait wait; /* so far */
    int open_sends;   /* of its messages, those whose sending call has not begun */
    int instance;     /* or NONE */
    bool is_open_probe;
};

struct recent_call {
    struct occurrence call;
    struct held_call *held; /* or NULL */
};

struct rank_calls {
    struct recent_call current, previous;
    struct heap ends;  /* of arrows, by time */
    double alarm_time; /* the last that was set */
    double waited_until;
    bool is_stuck;             /* the current call is unfinished, and its wait is not yet given */
    int peer_line;             /* of that call, or NONE */
    struct open_probe *probes; /* whose messages may be yet to come */
    int polls_in_a_row;        /* up to POLLING_CALLS */
    double polls_counted_until;
};

struct wait_finder {
    const struct question *question;
    struct wait_sink sink;
    const struct timelines *ranks;
    struct call_type *types;
    struct rank_calls *calls; /* by rank */

    struct seating seating;
    struct roll_call roll_call;
    struct collectives collectives;
    struct gates gates;
    enum { FINDER_COUNTING, FINDER_READING, FINDER_GIVING, FINDER_DONE } stage;

    struct pass pass;
    double now;
    double horizon;     /* the pass goes on until every call of the range has ended */
    struct heap held;   /* by the call's end */
    struct heap alarms; /* ranks, by the time at which an end must be placed */
    int64_t held_count;

    struct clock_check clocks;
    double unmatched; /* of its messages, those with an end in no call */
    bool has_estimates;
    double polling_time;          /* the members', in runs of polls */
    double deadlock_time;         /* their waiting in a circle of unfinished calls, or for one */
    struct occurrence last_state; /* the members' state that ends last; its line may be NONE */
};

/* finder.c */
struct held_call *wait_finder_hold(struct wait_finder *finder, struct recent_call *recent);
/* Clips the wait, and passes it on if anything is left. */
void wait_finder_give(struct wait_finder *finder, struct wait *wait);

/* arrows.c */
void arrows_take(struct wait_finder *finder, const struct slog2_drawable *arrow);
/* Finds the calls of the rank's arrow ends that are up to its current call's end, or past. */
void arrows_place_ends(struct wait_finder *finder, struct rank_calls *rank);
void arrows_drop_ends(struct rank_calls *rank);

/* probes.c */
void probes_open(struct rank_calls *rank, struct held_call *held);
/* Lets go of those that nothing from this time on can change; at INFINITY, of all. */
void probes_close(struct rank_calls *rank, double now);
void probes_take_call(struct rank_calls *rank, double now);
/* The call receives a message from another rank. */
void probes_take_receiver(struct rank_calls *rank, const struct occurrence *call);
void probes_take_message(struct rank_calls *rank, const struct occurrence *send,
                         const struct occurrence *receive);

/* polling.c: the rank's current call is a poll. */
void polling_take(struct wait_finder *finder, struct rank_calls *rank);

/* stuck.c */
void stuck_give_waits(struct wait_finder *finder);

#endif
