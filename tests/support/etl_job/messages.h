/* Messages, their packets, and the point-to-point calls. There is no scheduler: the program takes
 * the steps of all ranks in a causal order, and a rank that needs a packet waits for its arrival.
 * The packets of one pair of ranks must be received in the order in which they were sent. */
#ifndef TESTS_SUPPORT_ETL_JOB_MESSAGES_H
#define TESTS_SUPPORT_ETL_JOB_MESSAGES_H

#include "tests/support/etl_job/job.h"

enum { COMM_WORLD = 0x44000000, MPI_DOUBLE = 0x4C00080B, DOUBLE_SIZE = 8 };
enum { ANY_SOURCE = -2, ANY_TAG = -1, EAGER_LIMIT = 128000 };

/* The world ranks first, first + stride and so on. */
struct comm {
    struct job *job;
    int first, stride, size;
};

struct packet {
    struct rank *from, *to;
    int number, type;
    int64_t sent, arrival;
};

struct message {
    const struct comm *comm;
    int source, dest, tag, count; /* of doubles */
    enum traffic traffic;
    bool any_source, any_tag; /* how the receive is posted */
    bool has_arrived;
    struct packet packet; /* the one under way */
};

static inline struct rank *member(const struct comm *comm, int index)
{
    return &comm->job->ranks[comm->first + index * comm->stride];
}

/* A new communicator's handle differs from rank to rank. */
int comm_handle(const struct comm *comm, const struct rank *rank);

/* What happens inside the calls. finish_receive does nothing the second time. */
void start_send(struct message *message);
void start_receive(struct message *message);
void finish_receive(struct message *message);

/* For messages up to EAGER_LIMIT bytes, which leave without waiting for the receiver. */
void mpi_send(struct message *message);
void mpi_recv(struct message *message);
void mpi_isend(struct message *message, int request);
void mpi_irecv(struct message *message, int request);

/* MPI_Send and MPI_Recv of a longer message. */
void mpi_rendezvous(struct message *message);

/* Leaves MPI_Recv, MPI_Wait, a successful MPI_Test, or an MPI_Waitall of `requests`. The status is
 * that of `received`, and is ignored if that is NULL. */
void leave_with_status(struct rank *rank, enum call call, int requests,
                       const struct message *received);

#endif
