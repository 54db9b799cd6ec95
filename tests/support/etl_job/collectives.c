#include "tests/support/etl_job/collectives.h"

#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/etl_job/events.h"

enum { MPI_MAX = 0x58000001 };
enum { BARRIER_TAG = 1, BCAST_TAG = 2, ALLGATHER_TAG = 7, ALLREDUCE_TAG = 14 };

static int library_tag(int kind)
{
    return INT32_MIN + (kind << 5);
}

/* In rounds of doubling distance, after which every member has heard from every other. */
static void disseminate(const struct comm *comm, enum traffic traffic, int kind, int count)
{
    int size = comm->size;
    struct message *to = must_allocate((size_t)size, sizeof *to);
    for (int distance = 1; distance < size; distance *= 2) {
        for (int i = 0; i < size; i++) {
            to[i] = (struct message){comm,  (i + size - distance) % size,
                                     i,     library_tag(kind),
                                     count, .traffic = traffic};
            start_receive(&to[i]);
        }
        for (int i = 0; i < size; i++)
            start_send(&to[i]);
        for (int i = 0; i < size; i++)
            finish_receive(&to[i]);
    }
    free(to);
}

static void leave_all(const struct comm *comm, enum call call)
{
    for (int i = 0; i < comm->size; i++)
        log_leave(member(comm, i), call, "");
}

void mpi_barrier(const struct comm *comm)
{
    for (int i = 0; i < comm->size; i++)
        log_enter(member(comm, i), BARRIER, "i", comm_handle(comm, member(comm, i)));
    disseminate(comm, COLLECTIVE_TRAFFIC, BARRIER_TAG, 0);
    leave_all(comm, BARRIER);
}

void mpi_allreduce(const struct comm *comm, int count)
{
    for (int i = 0; i < comm->size; i++)
        log_enter(member(comm, i), ALLREDUCE, "ippiii", comm_handle(comm, member(comm, i)),
                  MPI_DOUBLE, count, MPI_MAX);
    disseminate(comm, COLLECTIVE_TRAFFIC, ALLREDUCE_TAG, count);
    leave_all(comm, ALLREDUCE);
}

static void pack(struct rank *rank, int handle, int count)
{
    log_enter(rank, PACK, "piipiii", count, MPI_DOUBLE, count * DOUBLE_SIZE, 0, handle);
    log_leave(rank, PACK, "i", count * DOUBLE_SIZE);
}

static void unpack(struct rank *rank, int handle, int count)
{
    log_enter(rank, GET_COUNT, "pi", MPI_DOUBLE);
    log_leave(rank, GET_COUNT, "iii", count, count * DOUBLE_SIZE, 0);
    log_enter(rank, UNPACK, "piipiii", count * DOUBLE_SIZE, 0, count, MPI_DOUBLE, handle);
    log_leave(rank, UNPACK, "i", count * DOUBLE_SIZE);
}

/* Along a binomial tree. */
void mpi_bcast(const struct comm *comm, int count, int root)
{
    int size = comm->size;
    for (int i = 0; i < size; i++)
        log_enter(member(comm, i), BCAST, "ipiii", comm_handle(comm, member(comm, i)), MPI_DOUBLE,
                  count, root);
    pack(member(comm, root), comm_handle(comm, member(comm, root)), count);
    for (int informed = 1; informed < size; informed *= 2) {
        for (int i = 0; i < informed && informed + i < size; i++) {
            int dest = (root + informed + i) % size;
            struct message message = {comm,  (root + i) % size,
                                      dest,  library_tag(BCAST_TAG),
                                      count, .traffic = COLLECTIVE_TRAFFIC};
            start_send(&message);
            start_receive(&message);
            finish_receive(&message);
            unpack(member(comm, dest), comm_handle(comm, member(comm, dest)), count);
        }
    }
    leave_all(comm, BCAST);
}

void mpi_comm_split(const struct comm *world, struct comm halves[2])
{
    for (int colour = 0; colour < 2; colour++) {
        int size = (world->size + 1 - colour) / 2;
        halves[colour] = (struct comm){world->job, colour + 2 * (size - 1), -2, size};
    }
    for (int i = 0; i < world->size; i++)
        log_enter(member(world, i), COMM_SPLIT, "iii", COMM_WORLD, i % 2, world->size - i);
    disseminate(world, OTHER_TRAFFIC, ALLGATHER_TAG, 1);
    for (int i = 0; i < world->size; i++)
        log_leave(member(world, i), COMM_SPLIT, "i", comm_handle(&halves[i % 2], member(world, i)));
}
