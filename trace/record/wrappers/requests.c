#include "trace/record/wrappers/requests.h"

#include <stdlib.h>

static struct book requests, matches;
static MPI_Request finished_send;

/* An MPI that has one handle for all finished sends gives it to those that go nowhere too.
 * It gets no entries, since nobody waits for it. */
void requests_start(void)
{
    MPI_Request pair[2];
    MPI_Status statuses[2];
    for (int i = 0; i < 2; i++)
        PMPI_Isend(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &pair[i]);
    finished_send = pair[0] == pair[1] ? pair[0] : MPI_REQUEST_NULL;
    PMPI_Waitall(2, pair, statuses);
}

static void discard(struct request *request)
{
    receive_withdraw(&request->receive);
    free(request);
}

static void activate(struct request *request, MPI_Request handle)
{
    request->is_active = true;
    receive_post(&request->receive, request->plan.receive,
                 request->plan.has_vague_status ? MPI_REQUEST_NULL : handle);
}

void add_request(MPI_Request handle, const struct plan *plan)
{
    struct request *request = handle == finished_send ? NULL : book_allocate(1, sizeof *request);
    if (!request)
        return;
    request->plan = *plan;
    lock_books();
    if (!book_add(&requests, &request->entry, HANDLE_KEY(handle)))
        free(request);
    else if (!plan->is_persistent)
        activate(request, handle);
    unlock_books();
}

struct request *find_active_request(MPI_Request handle, uint64_t moment)
{
    struct request *request = book_find(&requests, HANDLE_KEY(handle), moment);
    return request && request->is_active ? request : NULL;
}

void start_requests(int count, const MPI_Request *handles, double time)
{
    lock_books();
    for (int i = 0; i < count; i++) {
        struct request *request = book_find(&requests, HANDLE_KEY(handles[i]), BOOK_NOW);
        if (!request)
            continue;
        receive_withdraw(&request->receive); /* if an error hid the end of its last turn */
        record_envelope(&request->plan.send, time, CLOG2_SEND);
        activate(request, handles[i]);
    }
    unlock_books();
}

void cancel_request(MPI_Request handle)
{
    lock_books();
    struct request *request = find_active_request(handle, BOOK_NOW);
    if (request)
        request->receive.may_be_cancelled = true;
    unlock_books();
}

void remove_request(MPI_Request handle)
{
    lock_books();
    struct request *request = book_find(&requests, HANDLE_KEY(handle), BOOK_NOW);
    if (request) {
        receive_abandon(&request->receive);
        book_remove(&requests, &request->entry);
        free(request);
    }
    unlock_books();
}

/* It only reads the status, which takes none of MPI's locks. */
void request_learn(struct request *request, const MPI_Status *status, int result)
{
    struct receive *receive = &request->receive;
    int is_cancelled = 0;
    if (!receive->queue)
        return;
    if (receive->may_be_cancelled && result == MPI_SUCCESS)
        PMPI_Test_cancelled(status, &is_cancelled);
    if (is_cancelled || !took_message(result))
        receive->envelope.is_message = false;
    else if (!request->plan.has_vague_status)
        envelope_learn(&receive->envelope, status);
    receive->may_be_cancelled = false;
    receive->request = MPI_REQUEST_NULL;
}

void request_retire(struct request *request, bool is_freed)
{
    receive_complete(&request->receive);
    request->is_active = false;
    if (is_freed) {
        book_remove(&requests, &request->entry);
        free(request);
    }
}

/* Matched probes. It is the probe that takes the message's place in the channel. */

void add_match(MPI_Message handle, MPI_Comm comm, const MPI_Status *status)
{
    struct envelope envelope = envelope_to(comm, status->MPI_SOURCE, status->MPI_TAG, 0, MPI_BYTE);
    struct request *match = envelope.is_message ? book_allocate(1, sizeof *match) : NULL;
    if (!match)
        return;
    envelope_learn(&envelope, status);
    match->plan = (struct plan){.receive = envelope, .line = envelope.line};
    lock_books();
    if (book_add(&matches, &match->entry, HANDLE_KEY(handle)))
        activate(match, MPI_REQUEST_NULL);
    else
        free(match);
    unlock_books();
}

struct request *take_match(const MPI_Message *handle)
{
    lock_books();
    struct request *match = handle ? book_find(&matches, HANDLE_KEY(*handle), BOOK_NOW) : NULL;
    if (match)
        book_remove(&matches, &match->entry);
    unlock_books();
    return match;
}

void complete_match(struct request *match, int result)
{
    if (!match)
        return;
    bool has_message = took_message(result);
    lock_books();
    if (has_message)
        receive_complete(&match->receive);
    discard(match);
    unlock_books();
}

void post_match(struct request *match, int result, const MPI_Request *handle)
{
    if (!match)
        return;
    lock_books();
    if (result != MPI_SUCCESS || !book_add(&requests, &match->entry, HANDLE_KEY(*handle)))
        discard(match);
    unlock_books();
}
