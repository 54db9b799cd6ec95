/* Calls that all members of a communicator make together. */
#ifndef TESTS_SUPPORT_ETL_JOB_COLLECTIVES_H
#define TESTS_SUPPORT_ETL_JOB_COLLECTIVES_H

#include "tests/support/etl_job/messages.h"

void mpi_barrier(const struct comm *comm);
void mpi_allreduce(const struct comm *comm, int count);
void mpi_bcast(const struct comm *comm, int count, int root);

/* Into the even and the odd ranks, each in descending order. */
void mpi_comm_split(const struct comm *world, struct comm halves[2]);

#endif
