#include "tests/support/etl_job/patterns.h"

#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/etl_job/events.h"

enum { HALO_TAG = 10, BLOCK_TAG = 30, REPORT_TAG = 40, MOST_REPORTS = 4, MOST_POLLS = 3 };
enum { FIRST_REQUEST = INT32_MIN + 0x2C000000 };

static bool may_send(const struct comm *comm, int source, int dest)
{
    const struct job *job = comm->job;
    ptrdiff_t from = member(comm, source)->node - job->nodes;
    ptrdiff_t to = member(comm, dest)->node - job->nodes;
    if (job->options.one_way && from == job->options.nodes - 1)
        return false;
    return source != dest && (!job->options.chain || (from - to <= 1 && to - from <= 1));
}

static int around(const struct comm *comm, int index)
{
    return (index % comm->size + comm->size) % comm->size;
}

static struct message user_message(const struct comm *comm, int source, int dest, int tag)
{
    int count = 1 + (int)random_below(comm->job, 256);
    return (struct message){comm, source, dest, tag, count, .traffic = USER_TRAFFIC};
}

/* One rank's open requests. Those of the receives are numbered first. */
struct halo {
    struct message incoming[2];
    int receives, sends;
};

/* Packets are read in the order of arrival, whichever request is being waited for. */
static void read_packets(struct halo *halo, int64_t until)
{
    struct message *in = halo->incoming;
    int first = halo->receives == 2 && in[1].packet.arrival < in[0].packet.arrival;
    for (int i = 0; i < halo->receives; i++)
        if (in[first ^ i].packet.arrival <= until)
            finish_receive(&in[first ^ i]);
}

static void poll_in_vain(struct rank *rank, int request, const struct message *message)
{
    for (int i = 0; i < MOST_POLLS && rank->now < message->packet.arrival; i++) {
        log_enter(rank, TEST, "i", request);
        log_leave(rank, TEST, "iiiiii", 0, 0, 0, 0, 0, 0);
        rank->now += 2000;
    }
    wait_until(rank, message->packet.arrival);
}

static void complete_each(struct rank *rank, struct halo *halo, enum call call)
{
    for (int i = 0; i < halo->receives; i++) {
        if (call == TEST)
            poll_in_vain(rank, FIRST_REQUEST + i, &halo->incoming[i]);
        log_enter(rank, call, "i", FIRST_REQUEST + i);
        read_packets(halo, halo->incoming[i].packet.arrival);
        leave_with_status(rank, call, 1, &halo->incoming[i]);
    }
    for (int i = 0; i < halo->sends; i++) {
        log_enter(rank, WAIT, "i", FIRST_REQUEST + halo->receives + i);
        leave_with_status(rank, WAIT, 1, NULL);
    }
}

static void complete_all(struct rank *rank, struct halo *halo)
{
    int requests = halo->receives + halo->sends;
    if (requests == 0)
        return;
    log_enter(rank, WAITALL, "ibi", requests, 1, FIRST_REQUEST);
    read_packets(halo, INT64_MAX);
    leave_with_status(rank, WAITALL, requests, halo->receives > 0 ? halo->incoming : NULL);
}

static void post_receives(const struct comm *world, int dest, struct halo *halo, bool any_source)
{
    for (int side = 0; side < 2; side++) {
        int source = around(world, dest - 1 + 2 * side);
        if (!may_send(world, source, dest))
            continue;
        struct message *message = &halo->incoming[halo->receives];
        *message = user_message(world, source, dest, HALO_TAG + side);
        message->any_source = any_source;
        mpi_irecv(message, FIRST_REQUEST + halo->receives++);
    }
}

void exchange_halos(const struct comm *world, enum call completion)
{
    /* MPI_Waitall logs its first status only, so wildcards there are blind ones. */
    const struct options *options = &world->job->options;
    bool any_source = completion == WAITALL ? options->blind_wildcards : options->wildcards;
    struct halo *halos = must_allocate((size_t)world->size, sizeof *halos);
    for (int i = 0; i < world->size; i++)
        post_receives(world, i, &halos[i], any_source);
    for (int i = 0; i < world->size; i++) {
        for (int k = 0; k < halos[i].receives; k++) {
            struct halo *sender = &halos[halos[i].incoming[k].source];
            mpi_isend(&halos[i].incoming[k], FIRST_REQUEST + sender->receives + sender->sends++);
        }
    }
    for (int i = 0; i < world->size; i++) {
        if (completion == WAITALL)
            complete_all(member(world, i), &halos[i]);
        else
            complete_each(member(world, i), &halos[i], completion);
    }
    free(halos);
}

void shift(const struct comm *comm, int distance, int tag)
{
    struct message *messages = must_allocate((size_t)comm->size, sizeof *messages);
    int count = 0;
    for (int source = 0; source < comm->size; source++) {
        int dest = around(comm, source + distance);
        if (may_send(comm, source, dest)) {
            messages[count] = user_message(comm, source, dest, tag);
            mpi_send(&messages[count++]);
        }
    }
    for (int i = 0; i < count; i++)
        mpi_recv(&messages[i]);
    free(messages);
}

void move_blocks(const struct comm *world, int step)
{
    int per_node = world->job->options.ranks_per_node;
    for (int low = 0; low + per_node < world->size; low++) {
        int high = low + per_node;
        if (low / per_node % 2 != step % 2 || !may_send(world, high, low))
            continue;
        struct message message = step / 2 % 2 == 0 ? user_message(world, low, high, BLOCK_TAG)
                                                   : user_message(world, high, low, BLOCK_TAG);
        message.count += EAGER_LIMIT / DOUBLE_SIZE;
        mpi_rendezvous(&message);
    }
}

static int by_arrival(const void *a, const void *b)
{
    const struct message *left = a;
    const struct message *right = b;
    if (left->packet.arrival != right->packet.arrival)
        return left->packet.arrival < right->packet.arrival ? -1 : 1;
    return left->source - right->source;
}

void report_to(const struct comm *world, int root)
{
    struct message reports[MOST_REPORTS];
    size_t count = 0;
    for (int i = 1; i <= MOST_REPORTS && i < world->size; i++) {
        int source = around(world, root - i);
        if (!may_send(world, source, root))
            continue;
        struct message *report = &reports[count++];
        *report = user_message(world, source, root, REPORT_TAG + i);
        report->count = 4; /* the receiver cannot know which comes first */
        report->any_source = report->any_tag = world->job->options.wildcards;
        mpi_send(report);
    }
    qsort(reports, count, sizeof *reports, by_arrival);
    for (size_t i = 0; i < count; i++)
        mpi_recv(&reports[i]);
}
