/* Lets the recorder call MPI unseen. The PMPI_ names are not enough for that, since the wrappers
 * stand in for them too. */
#ifndef TRACE_RECORD_OWN_CALLS_H
#define TRACE_RECORD_OWN_CALLS_H

#include "trace/record/session.h"

/* While it is above 0, the wrappers only pass this thread's calls on. */
extern FAST_THREAD_LOCAL int own_call_depth;

#endif
