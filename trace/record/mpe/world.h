/* All that the MPE calls need of MPI. With CLOG_NOMPI, the world is this one process. */
#ifndef TRACE_RECORD_MPE_WORLD_H
#define TRACE_RECORD_MPE_WORLD_H

#include "trace/record/mpe/mpe_log.h"
#include "trace/record/recorder.h"

/* Whether this copy of the recorder logs the MPI calls. */
bool world_has_wrappers(void);

/* A symbol of the recorder that mpilog has preloaded, if that is another copy; else NULL. */
const void *world_preloaded(const char *symbol);

/* Starts MPI if the program has not. False if it has ended. */
bool world_start(void);
bool world_has_ended(void);

/* Collective, before world_comm is called. */
void world_prepare_comms(void);

/* NULL for MPI_COMM_NULL, or if memory runs out. */
const struct log_comm *world_comm(MPI_Comm comm);

bool world_is_nobody(int peer);

#endif
