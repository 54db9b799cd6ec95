#include "trace/record/wrappers/receives.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "trace/record/wrappers/book.h"

enum { CHANNEL_QUEUES = 256, WILDCARD_QUEUE = CHANNEL_QUEUES, MOST_ABANDONED = 1024 };

/* Each is in the order of posting. Channels share them. */
static struct receive_queue queues[CHANNEL_QUEUES + 1];
static int abandoned_count;

static struct receive_queue *queue_for(const struct envelope *envelope)
{
    struct key key = {.a = (uintptr_t)envelope->line, .b = key_pair(envelope->rank, envelope->tag)};
    return &queues[has_wildcard(envelope) ? WILDCARD_QUEUE : key_hash(key) % CHANNEL_QUEUES];
}

void receive_post(struct receive *receive, struct envelope envelope, MPI_Request request)
{
    *receive = (struct receive){.envelope = envelope, .request = request};
    if (!envelope.is_message)
        return;
    receive->moment = book_next_moment();
    receive->poster = pthread_self();
    receive->queue = queue_for(&envelope);
    if (TAILQ_EMPTY(receive->queue))
        TAILQ_INIT(receive->queue);
    TAILQ_INSERT_TAIL(receive->queue, receive, neighbors);
}

void receive_withdraw(struct receive *receive)
{
    if (receive->queue)
        TAILQ_REMOVE(receive->queue, receive, neighbors);
    receive->queue = NULL;
    if (receive->is_abandoned) {
        abandoned_count--;
        free(receive);
    }
}

static void write_receive(struct receive *receive)
{
    record_envelope(&receive->envelope, recorder_now(), CLOG2_RECEIVE);
    receive_withdraw(receive);
}

/* Returns whether it learnt that the receive is done. It does not ask among threads, where another
 * might be freeing the request. */
static bool ask_mpi_about(struct receive *receive)
{
    MPI_Status status;
    int is_done = 0;
    int is_cancelled = 0;
    if (receive->request == MPI_REQUEST_NULL || wrapping.has_threads)
        return false;
    own_call_depth++;
    int result = PMPI_Request_get_status(receive->request, &is_done, &status);
    own_call_depth--;
    if (!is_done || !took_message(result))
        return false;
    PMPI_Test_cancelled(&status, &is_cancelled);
    if (is_cancelled)
        receive->envelope.is_message = false;
    else
        envelope_learn(&receive->envelope, &status);
    receive->may_be_cancelled = false;
    receive->request = MPI_REQUEST_NULL;
    return true;
}

static bool could_take(const struct envelope *posted, const struct envelope *message)
{
    return posted->is_message && posted->line == message->line &&
           (posted->rank == message->rank || posted->rank == MPI_ANY_SOURCE) &&
           (posted->tag == message->tag || posted->tag == MPI_ANY_TAG);
}

static bool is_certain(const struct receive *receive)
{
    return receive->envelope.is_message && !has_wildcard(&receive->envelope) &&
           !receive->may_be_cancelled;
}

/* From `other` on in its queue, the first that took an earlier message of the same channel. */
static struct receive *next_forerunner(struct receive *other, const struct receive *receive)
{
    for (; other && other->moment < receive->moment; other = TAILQ_NEXT(other, neighbors)) {
        if (!could_take(&other->envelope, &receive->envelope) ||
            !pthread_equal(other->poster, receive->poster))
            continue;
        ask_mpi_about(other);
        if (is_certain(other) && could_take(&other->envelope, &receive->envelope))
            return other;
    }
    return NULL;
}

static void write_forerunners(const struct receive *receive)
{
    struct receive *exact = next_forerunner(TAILQ_FIRST(queue_for(&receive->envelope)), receive);
    struct receive *wild = next_forerunner(TAILQ_FIRST(&queues[WILDCARD_QUEUE]), receive);
    while (exact || wild) {
        struct receive **cursor = !wild || (exact && exact->moment < wild->moment) ? &exact : &wild;
        struct receive *earliest = *cursor;
        *cursor = next_forerunner(TAILQ_NEXT(earliest, neighbors), receive);
        write_receive(earliest);
    }
}

void receive_complete(struct receive *receive)
{
    if (!receive->queue || !is_certain(receive)) {
        receive_withdraw(receive);
        return;
    }
    write_forerunners(receive);
    write_receive(receive);
}

void receive_abandon(struct receive *receive)
{
    if (!receive->queue)
        return;
    if (ask_mpi_about(receive)) {
        receive_complete(receive);
        return;
    }
    struct receive *copy = NULL;
    if (is_certain(receive) && abandoned_count < MOST_ABANDONED)
        copy = book_allocate(1, sizeof *copy);
    if (copy) {
        *copy = *receive;
        copy->request = MPI_REQUEST_NULL;
        copy->is_abandoned = true;
        abandoned_count++;
        TAILQ_INSERT_BEFORE(receive, copy, neighbors);
    }
    receive_withdraw(receive);
}

void receives_finish(void)
{
    for (size_t i = 0; i <= WILDCARD_QUEUE; i++)
        for (struct receive *receive = TAILQ_FIRST(&queues[i]), *next; receive; receive = next) {
            next = TAILQ_NEXT(receive, neighbors);
            if (receive->is_abandoned)
                write_receive(receive);
        }
}
