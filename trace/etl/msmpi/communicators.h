/* Rebuilds a job's communicators from the calls that created them. */
#ifndef TRACE_ETL_MSMPI_COMMUNICATORS_H
#define TRACE_ETL_MSMPI_COMMUNICATORS_H

#include "trace/etl/msmpi/survey.h"

/* Fills in the job's communicators and each process's endpoints. `processes` is by world rank. */
void rebuild_communicators(struct msmpi_job *job, struct surveyed_process *const *processes);

#endif
