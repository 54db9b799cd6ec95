#include "trace/record/wrappers/transfer.h"

/* A posted receive is never on the stack, which an error handler may leave without returning. These
 * are free to be used again, under the books' lock. */
static struct receive_queue spares = TAILQ_HEAD_INITIALIZER(spares);

static struct receive *take_spare(void)
{
    struct receive *spare = TAILQ_FIRST(&spares);
    if (!spare)
        return book_allocate(1, sizeof *spare);
    TAILQ_REMOVE(&spares, spare, neighbors);
    return spare;
}

void send_enter(struct call *call, struct envelope send)
{
    call_enter(call, send.line, peer_of(&send));
    record_envelope(&send, recorder_now(), CLOG2_SEND);
}

MPI_Status *receive_enter(struct call *call, struct transfer *transfer, const struct envelope *send,
                          struct envelope receive, MPI_Status *status)
{
    call_enter(call, receive.line, peer_of(send && !receive.is_message ? send : &receive));
    if (send)
        record_envelope(send, recorder_now(), CLOG2_SEND);
    lock_books();
    transfer->receive = take_spare();
    if (transfer->receive)
        receive_post(transfer->receive, receive, MPI_REQUEST_NULL);
    unlock_books();
    return status == MPI_STATUS_IGNORE ? &transfer->status : status;
}

static void complete(struct receive *receive, const MPI_Status *status, int result)
{
    struct envelope message = {0};
    if (status && took_message(result)) {
        message = receive->envelope;
        envelope_learn(&message, status);
    }
    lock_books();
    receive->envelope = message;
    receive_complete(receive);
    TAILQ_INSERT_HEAD(&spares, receive, neighbors);
    unlock_books();
}

void receive_leave(struct call *call, struct transfer *transfer, const MPI_Status *status,
                   int result)
{
    if (transfer->receive)
        complete(transfer->receive, status, result);
    call_leave(call);
}

double post_enter(struct call *call, const struct plan *plan)
{
    call_enter(call, plan->line, NULL);
    return plan->send.is_message && !plan->is_persistent ? recorder_now() : 0;
}

void post_leave(struct call *call, const struct plan *plan, double time, const MPI_Request *request,
                int result)
{
    if (result == MPI_SUCCESS && !plan->is_persistent)
        record_envelope(&plan->send, time, CLOG2_SEND);
    if (result == MPI_SUCCESS && request)
        add_request(*request, plan);
    call_leave(call);
}
