#include "trace/record/wrappers/transfer.h"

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
    receive_post(&transfer->receive, receive, MPI_REQUEST_NULL);
    unlock_books();
    return status == MPI_STATUS_IGNORE ? &transfer->status : status;
}

void receive_leave(struct call *call, struct transfer *transfer, const MPI_Status *status,
                   int result)
{
    struct envelope message = {0};
    if (status && took_message(result)) {
        message = transfer->receive.envelope;
        envelope_learn(&message, status);
    }
    lock_books();
    transfer->receive.envelope = message;
    receive_complete(&transfer->receive);
    unlock_books();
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
