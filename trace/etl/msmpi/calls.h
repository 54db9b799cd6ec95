/* A rank's calls as enters, leaves and collectives. */
#ifndef TRACE_ETL_MSMPI_CALLS_H
#define TRACE_ETL_MSMPI_CALLS_H

#include "trace/etl/msmpi/rank.h"

/* Takes an enter, a leave or a failure. */
void take_call_event(struct rank *rank, struct processes *processes, struct thread *thread,
                     const struct meaning *meaning);

#endif
