#include "trace/etl/msmpi/transfers.h"

#include "trace/etl/msmpi/requests.h"
#include "trace/etl/msmpi/sends.h"
#include "trace/etl/msmpi/wildcards.h"

static struct envelope outgoing(const struct rank *rank, const struct call *call)
{
    const struct fields *in = &call->inputs;
    return (struct envelope){rank_endpoint(rank, call->communicator), in->peer, in->tag,
                             rank_bytes(rank, in->count, in->type), is_hidden_call(rank, call)};
}

static struct envelope incoming(const struct rank *rank, const struct call *call)
{
    const struct fields *in = &call->inputs;
    int64_t size = in->receive_type ? rank_bytes(rank, in->receive_count, in->receive_type)
                                    : rank_bytes(rank, in->count, in->type);
    return (struct envelope){rank_endpoint(rank, call->communicator), in->source, in->wanted_tag,
                             size, is_hidden_call(rank, call)};
}

static void start_from_arguments(struct rank *rank, const struct call *call)
{
    struct request *first = request_find(rank, call->inputs.handle);
    if (first)
        request_start(rank, first);
    if (first && first->kind == REQUEST_SEND)
        send_message(rank, &first->envelope);
    if (call->inputs.count > 1)
        requests_start_rest(rank, call->inputs.count - 1);
}

/* Message events tell of sends where the trace has them. Else the arguments must. */
void transfers_enter(struct rank *rank, struct call *call)
{
    enum call_role role = call->function->role;
    if (rank->stream->survey->has_messages)
        return;
    if (role == ROLE_SEND || role == ROLE_EXCHANGE) {
        struct envelope envelope = outgoing(rank, call);
        call->send_position = send_message(rank, &envelope);
    }
    if (role == ROLE_START)
        start_from_arguments(rank, call);
}

static void start_from_message(struct rank *rank, struct call *call, enum request_kind kind,
                               const struct envelope *envelope)
{
    struct request *request = call->started++ == 0 ? request_find(rank, call->inputs.handle) : NULL;
    if (!request || request->kind != kind || request->envelope.peer != envelope->peer)
        request = request_like(rank, kind, envelope);
    if (request)
        request_start(rank, request);
    else if (kind == REQUEST_RECEIVE)
        rank_remark(rank, UNKNOWN_END, 1);
}

/* A non-blocking collective works inside any later call, where only the tag tells of it. */
static bool is_collective_traffic(const struct rank *rank, const struct thread *thread, int32_t tag)
{
    const struct call *call = innermost_call(thread);
    return is_in_collective(thread) || (is_library_tag(tag) && requests_have_collective(rank) &&
                                        !(call && is_creation(call->function->role)));
}

void transfers_message(struct rank *rank, const struct thread *thread, int32_t local_communicator,
                       const struct message *message)
{
    struct envelope envelope = {rank_endpoint(rank, local_communicator), message->peer,
                                message->tag, rank_bytes(rank, message->count, message->type),
                                rank->stream->skips_inside_collectives &&
                                    is_collective_traffic(rank, thread, message->tag)};
    struct call *call = innermost_call(thread);
    enum call_role role = call && !is_library_tag(message->tag) ? call->function->role : ROLE_NONE;
    if (role == ROLE_START)
        start_from_message(rank, call, message->is_send ? REQUEST_SEND : REQUEST_RECEIVE,
                           &envelope);
    if (message->is_send)
        send_message(rank, &envelope);
    if (message->is_send || message->peer == RANK_NOBODY || role == ROLE_START ||
        role == ROLE_RECEIVE || role == ROLE_EXCHANGE)
        return;
    if (call && rank->posted_count < MOST_PENDING)
        must_append(rank->posted, rank->posted_count, rank->posted_room) =
            (struct posted_receive){envelope, thread->number, thread->depth};
    else
        rank_remark(rank, UNKNOWN_END, !envelope.is_hidden);
}

/* No event ends a receive of the library's own, but the call that needs it cannot leave sooner. */
static void end_posted(struct rank *rank, const struct thread *thread, bool succeeded)
{
    size_t kept = 0;
    for (size_t i = 0; i < rank->posted_count; i++) {
        const struct posted_receive *posted = &rank->posted[i];
        if (posted->thread != thread->number || posted->depth <= thread->depth)
            rank->posted[kept++] = *posted;
        else if (!succeeded)
            rank_remark(rank, UNKNOWN_END, !posted->envelope.is_hidden);
        else if (requests_have_collective(rank))
            requests_defer(rank, &posted->envelope);
        else
            end_receive(rank, &posted->envelope, moment_now(rank->stream));
    }
    rank->posted_count = kept;
}

static void receive(struct rank *rank, const struct call *call, const struct fields *outputs,
                    struct envelope envelope)
{
    if (returns_handle(call->function)) {
        request_add(
            rank, (struct request){outputs->handle, REQUEST_RECEIVE, envelope, .is_active = true});
        return;
    }
    envelope = with_status(envelope, &outputs->status);
    end_receive(rank, &envelope, moment_now(rank->stream));
}

/* A matched message waits as an idle request, whose handle it has in MS-MPI too. */
static void receive_matched(struct rank *rank, const struct call *call,
                            const struct fields *outputs)
{
    const struct request *matched = request_find(rank, call->inputs.handle);
    if (!matched) {
        rank_remark(rank, UNKNOWN_SOURCE, 1);
        return;
    }
    struct envelope envelope = matched->envelope;
    request_forget(rank, call->inputs.handle);
    receive(rank, call, outputs, envelope);
}

static void add_request(struct rank *rank, const struct call *call, const struct fields *outputs)
{
    enum call_role role = call->function->role;
    struct request request = {.handle = outputs->handle, .is_active = true};
    if (role == ROLE_PREPARE_SEND)
        request = (struct request){outputs->handle, REQUEST_SEND, outgoing(rank, call),
                                   .is_persistent = true};
    if (role == ROLE_PREPARE_RECEIVE || role == ROLE_MATCH)
        request = (struct request){outputs->handle, REQUEST_RECEIVE,
                                   with_status(incoming(rank, call), &outputs->status),
                                   .is_persistent = role != ROLE_MATCH};
    if (is_collective(role))
        request.kind = REQUEST_COLLECTIVE;
    request_add(rank, request);
}

static bool adds_request(const struct msmpi_function *function, const struct fields *outputs)
{
    enum call_role role = function->role;
    if (role == ROLE_MATCH)
        return outputs->flag;
    return returns_handle(function) &&
           (role == ROLE_SEND || role == ROLE_PREPARE_SEND || role == ROLE_PREPARE_RECEIVE ||
            role == ROLE_OTHER_REQUEST || is_collective(role));
}

static void take_outputs(struct rank *rank, const struct call *call, const struct fields *outputs)
{
    enum call_role role = call->function->role;
    if (role == ROLE_RECEIVE || role == ROLE_EXCHANGE)
        receive(rank, call, outputs, incoming(rank, call));
    else if (role == ROLE_RECEIVE_MATCHED)
        receive_matched(rank, call, outputs);
    else if (role == ROLE_END_ALL || role == ROLE_END_ANY || role == ROLE_END_SOME)
        requests_end(rank, call, outputs);
    else if (role == ROLE_CANCEL && request_find(rank, call->inputs.handle))
        request_find(rank, call->inputs.handle)->is_cancelled = true;
    else if (role == ROLE_FREE_REQUEST)
        request_forget(rank, call->inputs.handle);
    else if (role == ROLE_FINALIZE)
        requests_finish(rank, true);
    else if (role == ROLE_TYPE_REPEAT || role == ROLE_TYPE_SIZE || role == ROLE_TYPE_FREE)
        rank_note_datatype(rank, call, outputs);
}

void transfers_leave(struct rank *rank, const struct thread *thread, const struct call *call,
                     const struct fields *outputs)
{
    if (outputs && adds_request(call->function, outputs))
        add_request(rank, call, outputs);
    end_posted(rank, thread, outputs != NULL);
    if (outputs)
        take_outputs(rank, call, outputs);
}

void transfers_finish(struct rank *rank)
{
    for (size_t i = 0; i < rank->posted_count; i++)
        rank_remark(rank, UNKNOWN_END, !rank->posted[i].envelope.is_hidden);
    rank->posted_count = 0;
    requests_finish(rank, false);
    give_up_wildcards(rank);
}
