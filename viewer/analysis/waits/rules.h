/* Which calls can wait, and until when. */
#ifndef VIEWER_ANALYSIS_WAITS_RULES_H
#define VIEWER_ANALYSIS_WAITS_RULES_H

#include "viewer/analysis/waits/waits.h"

enum manner {
    MANNER_NONE, /* not a call */
    MANNER_POLL,
    MANNER_POST, /* starts a transfer and returns */
    MANNER_OTHER,
    MANNER_PROBE,    /* a blocking one */
    MANNER_COMPLETE, /* the MPI_Wait family */
    MANNER_SEND,
    MANNER_RECEIVE,
    MANNER_EXCHANGE, /* a blocking send and a blocking receive */
    MANNER_INIT,
    MANNER_FINALIZE,
    MANNER_ALL, /* the first of the collectives */
    MANNER_SCAN,
    MANNER_BROADCAST,
    MANNER_REDUCE,
};

struct call_type {
    enum manner manner;
    int operation; /* equal for all spellings of one collective */
    bool is_unfinished, is_fold;
};

/* How far from a probe the call that receives its message is looked for. */
enum { MOST_CALLS_AFTER_PROBE = 64 };

/* By category, for the caller to free. */
struct call_type *call_types(const struct trace *trace);

/* A rank waits on one communicator for what it did on another, so waits are found on the Process
 * View whichever map is shown. */
const struct timelines *process_timelines(struct trace *trace, const struct timelines *shown);

static inline bool is_collective(enum manner manner)
{
    return manner >= MANNER_ALL;
}

static inline bool is_gate(enum manner manner)
{
    return manner == MANNER_INIT || manner == MANNER_FINALIZE;
}

static inline bool can_wait(enum manner manner)
{
    return manner > MANNER_POLL;
}

static inline bool sends_blocking(enum manner manner)
{
    return manner == MANNER_SEND || manner == MANNER_EXCHANGE;
}

static inline bool receives_blocking(enum manner manner)
{
    return manner == MANNER_RECEIVE || manner == MANNER_EXCHANGE;
}

/* Whose an arrow's end is where one call ends just as the next begins: a send is the later one's
 * and a receive the earlier one's, unless their names say otherwise. */
static inline bool goes_to_earlier_call(bool is_send, enum manner earlier, enum manner later)
{
    bool only_sends = earlier == MANNER_POST || earlier == MANNER_SEND;
    bool later_sends = later == MANNER_POST || sends_blocking(later);
    return is_send ? (only_sends || earlier == MANNER_EXCHANGE) && !later_sends : !only_sends;
}

static inline bool is_nested_call(const struct occurrence *state, const struct occurrence *call)
{
    return state->span.start < call->span.end && state->span.end <= call->span.end;
}

static inline bool is_late_receiver(const struct call_type *types, const struct occurrence *send,
                                    const struct occurrence *receive)
{
    return sends_blocking(types[send->category].manner) &&
           receives_blocking(types[receive->category].manner) &&
           send->span.start < receive->span.start && receive->span.start < send->span.end;
}

static inline struct wait wait_of_none(const struct occurrence *call)
{
    return (struct wait){.span = {call->span.start, call->span.start},
                         .call = *call,
                         .cause = {{-INFINITY, -INFINITY}, NONE, NONE},
                         .timeline = NONE,
                         .late_timeline = NONE};
}

/* A call waits until the last of the calls that it needs has begun. Of two reasons for one wait, a
 * collective's comes first (early MPE logs its messages too), and a late receiver last. */
static inline void wait_extend(struct wait *wait, enum wait_kind kind,
                               const struct occurrence *cause)
{
    double begun = cause->span.start;
    bool wins_tie =
        kind != wait->kind && (kind > WAIT_LATE_RECEIVER || wait->kind == WAIT_LATE_RECEIVER);
    if (begun < wait->cause.span.start || (begun == wait->cause.span.start && !wins_tie))
        return;
    wait->kind = kind;
    wait->cause = *cause;
    wait->span.end = clamp_double(begun, wait->call.span.start, wait->call.span.end);
}

/* The send is of a message that the next receiving call takes. */
static inline void wait_extend_probe(struct wait *wait, const struct occurrence *send)
{
    if (span_holds(wait->call.span, send->span.start))
        wait_extend(wait, WAIT_LATE_SENDER, send);
}

static inline struct wait wait_of_unfinished(const struct occurrence *call, int peer_line)
{
    struct wait wait = wait_of_none(call);
    wait_extend(&wait, WAIT_UNFINISHED,
                &(struct occurrence){{call->span.end, call->span.end}, NONE, peer_line});
    return wait;
}

/* The first line of the rank with that number, or NONE. */
int line_of_rank(const struct timelines *ranks, int64_t number);

#endif
