/* The job's one time axis. All calls are collective. */
#ifndef TRACE_RECORD_JOB_CLOCKS_H
#define TRACE_RECORD_JOB_CLOCKS_H

#include "trace/record/job/drift.h"
#include "trace/record/settings.h"

/* Returns what this process's CLOCK_MONOTONIC read when the job's time was 0. The drift gets its
 * first point. */
double clocks_start(const struct record_settings *settings, struct drift *drift);

/* Adds a point, unless the job has only one clock. */
void clocks_measure(struct drift *drift);

void clocks_end(void);

#endif
