/* The team's own duplicate of the world. */
#ifndef TRACE_RECORD_JOB_MPI_WORLD_H
#define TRACE_RECORD_JOB_MPI_WORLD_H

#include <mpi.h>

enum { TAG_PING, TAG_RECORDS };

MPI_Comm team_world(void);

/* MPI_Wait, except that it leaves the core to others: MPI spins, and a job may have more ranks than
 * cores. Returns the number of bytes that a receive got. */
int team_wait(MPI_Request *request);

#endif
