#include "trace/record/wrappers/call.h"

struct wrapping wrapping;
FAST_THREAD_LOCAL int call_depth;

void call_enter_with(struct call *call, const struct log_comm *line, const uint8_t *cargo)
{
    call->line = line;
    call->is_shown = call_depth++ == 0 && !is_paused() && wrapping.selection.calls[call->id];
    if (!call->is_shown)
        return;
    int32_t event = state_event(call->id);
    record_event(line_of(call), recorder_now(), event, cargo);
}

void call_enter(struct call *call, const struct log_comm *line, const struct clog2_peer *peer)
{
    uint8_t cargo[CLOG2_CARGO_SIZE];
    if (peer)
        clog2_store_peer(cargo, *peer);
    call_enter_with(call, line, peer ? cargo : NULL);
}

void call_leave(const struct call *call)
{
    call_depth--;
    if (call->is_shown)
        record_event(line_of(call), recorder_now(), state_event(call->id) + 1, NULL);
}

void poll_succeed(struct call *call)
{
    call->is_shown = call->is_shown && wrapping.selection.calls[call->id];
    if (call->is_shown)
        record_event(line_of(call), call->poll_start, call->poll_kind.event, NULL);
}

void poll_leave(struct call *call, bool has_failed)
{
    if (has_failed) {
        poll_fail(call);
        return;
    }
    poll_succeed(call);
    call_leave(call);
}

void call_unwind(struct call *call)
{
    own_call_depth = 0;
    bool is_poll = call->poll_kind.fold_event != 0;
    if (is_poll)
        poll_succeed(call);
    call_leave(call);
}
