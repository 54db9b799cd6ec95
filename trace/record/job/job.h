/* What the processes of a job do together: agree on the settings and the log's name, compare their
 * clocks, and merge their parts. trace/record/solo/ does the same for one process without MPI.
 *
 * All but job_abort and the two questions are collective over the world, and need MPI to be
 * running. A fault is reported here, once for the job, so the results serve only for MPE's return
 * codes. */
#ifndef TRACE_RECORD_JOB_JOB_H
#define TRACE_RECORD_JOB_JOB_H

#include <stdbool.h>

enum job_phase { JOB_NOT_STARTED, JOB_RUNNING, JOB_FINISHED }; /* as MPE_Initialized_logging */

/* Starts the recorder, unless the job is running, and returns whether it records. `program` is
 * argv[0], or NULL for the name that the process was started with. */
bool job_start(const char *program, bool has_wrappers);

/* Measures the clocks once more. */
void job_sync_clocks(void);

/* Stops the recorder and writes the log, if the job is running; returns whether it wrote one.
 * `prefix` is that of MPE_Finish_log, or NULL. In a job that was started with wrappers, a call with
 * a prefix only names the log, which the wrapper of MPI_Finalize then writes by passing NULL. */
bool job_finish(const char *prefix);

/* Tells the user how to open the parts. Only the process that calls MPI_Abort comes here. */
void job_abort(void);

/* A job that cannot record is JOB_RUNNING all the same, and must be finished. */
enum job_phase job_phase(void);

/* The log's name, as the user gave it but with its ending; "" before the start. */
const char *job_log_name(void);

#endif
