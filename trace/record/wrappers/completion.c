#include "trace/record/wrappers/completion.h"

#include <stdlib.h>

#include "trace/clog2/peer_list.h"
#include "trace/record/wrappers/requests.h"

/* Not zeroed, since a poll of many requests comes here every time. */
bool completion_allocate(struct completion *completion)
{
    size_t count = (size_t)completion->count;
    completion->memory = malloc(count * (sizeof(MPI_Request) + sizeof(MPI_Status)));
    if (!completion->memory) {
        recorder_complain("out of memory, so the log will lack some calls");
        return false;
    }
    completion->results = completion->memory;
    completion->before = (MPI_Request *)(completion->results + count);
    return true;
}

bool has_answered(int result)
{
    int class = error_class_of(result);
    return class == MPI_SUCCESS || class == MPI_ERR_IN_STATUS || class == MPI_ERR_TRUNCATE;
}

/* What the pending requests of a wait have in common. */
struct awaited {
    int count;
    const struct log_comm *line;
    struct clog2_peer peer;
    bool has_peer;
};

static void await(struct awaited *awaited, const struct plan *plan)
{
    const struct clog2_peer *peer =
        peer_of(plan->receive.is_message ? &plan->receive : &plan->send);
    if (awaited->count++ == 0) {
        awaited->line = plan->line;
        awaited->has_peer = peer != NULL;
        if (peer)
            awaited->peer = *peer;
    }
    if (awaited->line != plan->line)
        awaited->line = NULL;
    if (!peer || peer->world_rank != awaited->peer.world_rank)
        awaited->has_peer = false;
    else if (peer->tag != awaited->peer.tag)
        awaited->peer.tag = CLOG2_ANY;
}

static bool goes_nowhere(const struct plan *plan)
{
    return !plan->receive.is_message && !plan->send.is_message &&
           (plan->receive.rank == MPI_PROC_NULL || plan->send.rank == MPI_PROC_NULL);
}

/* A receive that is in the log already has its message. */
static void list_sender(struct clog2_peer_list *senders, const struct request *request)
{
    const struct clog2_peer *peer = peer_of(&request->plan.receive);
    if (peer && peer->world_rank != CLOG2_ANY && request->receive.queue)
        clog2_peer_list_add(senders, *peer);
}

/* Only MPI_Waitall needs every one of its senders: the others may be freed by any. */
void wait_enter(struct call *call, const struct completion *completion)
{
    struct awaited awaited = {0};
    struct clog2_peer_list senders = {0};
    lock_books();
    for (int i = 0; i < completion->count; i++) {
        const struct request *request = find_active_request(completion->before[i], BOOK_NOW);
        if (!request || goes_nowhere(&request->plan))
            continue;
        await(&awaited, &request->plan);
        if (call->id == ID_Waitall)
            list_sender(&senders, request);
    }
    unlock_books();
    if (awaited.has_peer)
        call_enter(call, awaited.line, &awaited.peer);
    else
        call_enter_with(call, awaited.line, clog2_peer_list_finish(&senders, !awaited.line));
}

/* The place of the i-th request of the outcome, or -1 if it is none or still pending. */
static int place_of(const struct completion *completion, struct outcome outcome, int i,
                    bool has_errors)
{
    int place = outcome.places ? outcome.places[i] : i;
    if (place < 0 || place >= completion->count ||
        (has_errors && error_class_of(completion->results[i].MPI_ERROR) == MPI_ERR_PENDING))
        return -1;
    return place;
}

static struct request *request_at(const struct completion *completion, int place)
{
    return place < 0 ? NULL : find_active_request(completion->before[place], completion->moment);
}

static bool is_freed(const struct completion *completion, int place)
{
    return completion->handles[place] == MPI_REQUEST_NULL;
}

/* After an error, the handles alone tell what is gone. */
static void drop_failed_requests(const struct completion *completion)
{
    for (int place = 0; place < completion->count; place++) {
        struct request *request =
            is_freed(completion, place) ? request_at(completion, place) : NULL;
        if (request) {
            receive_withdraw(&request->receive);
            request_retire(request, true);
        }
    }
}

static void settle(const struct completion *completion, struct outcome outcome, int result)
{
    bool has_errors = error_class_of(result) == MPI_ERR_IN_STATUS;
    lock_books();
    for (int i = 0; i < outcome.count; i++) {
        struct request *request =
            request_at(completion, place_of(completion, outcome, i, has_errors));
        const MPI_Status *status = &completion->results[i];
        if (request)
            request_learn(request, status, has_errors ? status->MPI_ERROR : result);
    }
    for (int i = 0; i < outcome.count; i++) {
        int place = place_of(completion, outcome, i, has_errors);
        struct request *request = request_at(completion, place);
        if (request)
            request_retire(request, is_freed(completion, place));
    }
    if (!has_answered(result))
        drop_failed_requests(completion);
    unlock_books();
}

void wait_leave(struct call *call, struct completion *completion, struct outcome outcome,
                int result)
{
    settle(completion, outcome, result);
    free(completion->memory);
    call_leave(call);
}

static bool completes_any(const struct completion *completion, struct outcome outcome)
{
    bool does = false;
    lock_books();
    for (int i = 0; i < outcome.count && !does; i++) {
        int place = place_of(completion, outcome, i, false);
        does = place >= 0 && (completion->before[place] != completion->handles[place] ||
                              request_at(completion, place));
    }
    unlock_books();
    return does;
}

void test_settle(struct call *call, struct completion *completion, struct outcome outcome,
                 int result)
{
    if (result != MPI_SUCCESS || (outcome.count > 0 && completes_any(completion, outcome))) {
        poll_succeed(call);
        wait_leave(call, completion, outcome, result);
        return;
    }
    poll_fail(call);
    free(completion->memory);
}
