#include "trace/etl/msmpi/calls.h"

#include <string.h>

#include "common/color_names.h"
#include "trace/etl/msmpi/transfers.h"
#include "trace/mpe_states.h"

static uint32_t color_of(const char *name, int32_t id)
{
    struct mpe_definition known;
    uint32_t rgb;
    if (mpe_state_named(name, &known) != MPE_NO_STATE && color_named(known.color, &rgb))
        return rgb;
    return default_color((uint32_t)id);
}

static uint32_t category_of(struct stream *stream, const struct msmpi_function *function)
{
    int32_t id = (int32_t)(function - msmpi_functions);
    if (stream->categories[id] == 0)
        stream->categories[id] =
            1 + define_category(&stream->log->definitions, id, false, function->name,
                                color_of(function->name, id), "");
    return stream->categories[id] - 1;
}

static int64_t times(int64_t bytes, int64_t members)
{
    return members > 0 && bytes <= INT64_MAX / members ? bytes * members : 0;
}

/* As the arguments give them. Those that differ by member are cut, and count as 0. */
static void count_bytes(const struct rank *rank, const struct call *call, struct endpoint own,
                        struct event *event)
{
    const struct fields *in = &call->inputs;
    const char *layout = call->function->inputs;
    int64_t out = strchr(layout, 'n') ? rank_bytes(rank, in->count, in->type) : 0;
    int64_t back = strchr(layout, 'N') ? rank_bytes(rank, in->receive_count, in->receive_type) : 0;
    int64_t all = rank->stream->job->communicators[own.communicator].size;
    int64_t if_root = own.rank == event->root;
    const int64_t flows[][2] = {
        [ROLE_BARRIER] = {0, 0},
        [ROLE_BROADCAST] = {out * if_root, out * (1 - if_root)},
        [ROLE_REDUCE] = {out, out * if_root},
        [ROLE_GATHER] = {out, times(back, all * if_root)},
        [ROLE_SCATTER] = {times(out, all * if_root), back},
        [ROLE_ALLREDUCE] = {out, out},
        [ROLE_ALLGATHER] = {out, times(back, all)},
        [ROLE_ALLTOALL] = {times(out, all), times(back, all)},
        [ROLE_REDUCE_SCATTER] = {times(back, all), back},
    };
    event->bytes_sent = flows[call->function->role][0];
    event->bytes_received = flows[call->function->role][1];
}

static void give_collective(struct rank *rank, const struct call *call, struct endpoint own)
{
    struct stream *stream = rank->stream;
    if (own.communicator == UNKNOWN) {
        rank_remark(rank, "Found collectives in communicators whose members are unknown", 1);
        return;
    }
    int32_t root = call->inputs.peer;
    bool has_root = root >= 0 && root < stream->job->communicators[own.communicator].size;
    struct event event = {stream->time, EVENT_COLLECTIVE, call->line,
                          .root = has_root ? root : NO_ROOT};
    count_bytes(rank, call, own, &event);
    window_push(&stream->window, &event);
}

static void give_edge(struct rank *rank, enum event_kind kind, const struct call *call)
{
    struct stream *stream = rank->stream;
    if (!is_hidden_call(rank, call))
        window_push(&stream->window,
                    &(struct event){stream->time, kind, call->line, .category = call->category});
}

static void enter(struct rank *rank, struct call *call)
{
    if (!is_hidden_call(rank, call)) {
        struct endpoint own = rank_endpoint(rank, call->communicator);
        call->line = rank_line(rank, own, rank->stream->thread);
        call->category = category_of(rank->stream, call->function);
        give_edge(rank, EVENT_ENTER, call);
        if (is_collective(call->function->role))
            give_collective(rank, call, own);
    }
    transfers_enter(rank, call);
}

void take_call_event(struct rank *rank, struct processes *processes, struct thread *thread,
                     const struct meaning *meaning)
{
    for (const struct call *lost; (lost = thread_abandon(thread, meaning));) {
        rank_remark(rank, "Ended calls whose end was lost", 1);
        transfers_leave(rank, thread, lost, NULL);
        give_edge(rank, EVENT_LEAVE, lost);
    }
    if (meaning->kind == MEANS_ENTER) {
        enter(rank, thread_enter(processes, thread, meaning));
        return;
    }
    bool creates;
    const struct call *call = thread_leave(processes, thread, meaning, &creates);
    if (!call) {
        rank_remark(rank, "Skipped ends without a start", 1);
        return;
    }
    if (meaning->kind == MEANS_FAILURE) {
        rank_remark(rank, "Found calls that returned an error", 1);
        window_retract(&rank->stream->window, call->send_position);
    }
    transfers_leave(rank, thread, call, meaning->kind == MEANS_LEAVE ? &meaning->fields : NULL);
    give_edge(rank, EVENT_LEAVE, call);
}
