/* One MPI call on its way through a wrapper, and its state in the log.
 *
 * A call is shown unless it is paused, skipped, or made by a callback inside another call. Shown or
 * not, it keeps the books of requests and communicators. The recorder's own calls and those inside
 * MPI-IO do neither. */
#ifndef TRACE_RECORD_WRAPPERS_CALL_H
#define TRACE_RECORD_WRAPPERS_CALL_H

#include "trace/clog2/part.h"
#include "trace/record/own_calls.h"
#include "trace/record/wrappers/states.h"

struct wrapping {
    bool is_on; /* from MPI_Init to MPI_Finalize, if there is a log */
    bool has_threads;
    atomic_bool is_paused;
    struct selection selection;
};

extern struct wrapping wrapping;

/* How many wrapped calls this thread is in. */
extern FAST_THREAD_LOCAL int call_depth;

struct call {
    enum call_id id;
    int depth; /* of calls around it */
    bool is_shown;
    const struct log_comm *line;
    struct poll_kind poll_kind;
    double poll_start;
};

static inline bool keeps_books(void)
{
    return wrapping.is_on && own_call_depth == 0;
}

static inline bool is_paused(void)
{
    return atomic_load_explicit(&wrapping.is_paused, memory_order_relaxed);
}

static inline bool records_messages(void)
{
    return wrapping.selection.messages && !is_paused();
}

static inline const struct log_comm *line_of(const struct call *call)
{
    return call->line ? call->line : recorder_world();
}

/* A `line` of NULL is the world's. `peer` may be NULL too. */
void call_enter(struct call *call, const struct log_comm *line, const struct clog2_peer *peer);
void call_enter_with(struct call *call, const struct log_comm *line, const uint8_t *cargo);
void call_leave(const struct call *call);

/* Nothing is written until it is known how the poll went. Then comes either poll_fail, or
 * poll_succeed and later call_leave. */
static inline void poll_enter(struct call *call, const struct log_comm *line)
{
    const struct selection *wanted = &wrapping.selection;
    call->line = line;
    call->is_shown = call_depth++ == 0 && !is_paused() &&
                     (wanted->calls[call->id] || wanted->failed_polls[call->id]);
    if (!call->is_shown)
        return;
    call->poll_kind = poll_kind_of(call->id);
    call->poll_start = recorder_poll_now();
}

static inline void poll_fail(const struct call *call)
{
    call_depth--;
    if (!call->is_shown || !wrapping.selection.failed_polls[call->id])
        return;
    double end = recorder_poll_now();
    record_failed_poll(line_of(call), call->poll_kind, call->poll_start, end);
}

void poll_succeed(struct call *call);

/* For a poll that has nothing to add. */
void poll_leave(struct call *call, bool has_failed);

/* An error handler in C++ may throw through a wrapper, which then skips all but this. */
__attribute__((cold)) void call_unwind(struct call *call);

static inline void call_close(struct call *call)
{
    if (call_depth > call->depth)
        call_unwind(call);
}

#endif
