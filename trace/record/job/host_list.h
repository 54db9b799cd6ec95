/* NAME.clog2.pnm, which says on which host each rank ran. */
#ifndef TRACE_RECORD_JOB_HOST_LIST_H
#define TRACE_RECORD_JOB_HOST_LIST_H

#include "trace/record/job/places.h"

/* Collective. Only rank 0's result counts. */
bool host_list_write(const struct log_name *log, struct error *err);

#endif
