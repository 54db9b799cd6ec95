/* Communicators whose creation no wrapper saw. A log call is not collective, so the members cannot
 * confer on a name: each derives it from their world ranks. Duplicates therefore count as one. */
#ifndef TRACE_RECORD_MPE_UNWRAPPED_COMMS_H
#define TRACE_RECORD_MPE_UNWRAPPED_COMMS_H

#include "trace/record/mpe/mpe_log.h"
#include "trace/record/recorder.h"

/* Collective over the world. */
void unwrapped_comms_prepare(void);

/* NULL if memory runs out. */
const struct log_comm *unwrapped_comm(MPI_Comm comm);

#endif
