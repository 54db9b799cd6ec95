/* What calls and message events mean for sends, receives and requests. */
#ifndef TRACE_ETL_MSMPI_TRANSFERS_H
#define TRACE_ETL_MSMPI_TRANSFERS_H

#include "trace/etl/msmpi/rank.h"

void transfers_enter(struct rank *rank, struct call *call);

/* `thread` has popped the call. `outputs` is NULL if it failed or its leave was lost. */
void transfers_leave(struct rank *rank, const struct thread *thread, const struct call *call,
                     const struct fields *outputs);

void transfers_message(struct rank *rank, const struct thread *thread, int32_t local_communicator,
                       const struct message *message);

/* At the end of the file, counts the receives that are left as skipped. */
void transfers_finish(struct rank *rank);

#endif
