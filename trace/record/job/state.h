/* What a job keeps from its start to its end, and the work at those two. */
#ifndef TRACE_RECORD_JOB_STATE_H
#define TRACE_RECORD_JOB_STATE_H

#include "trace/record/job/drift.h"
#include "trace/record/job/places.h"

struct job {
    /* The same in all processes. */
    struct record_settings settings;
    struct clog2_gid world;
    struct log_name name;
    bool has_wrappers;
    bool is_active; /* some process records */

    /* In rank 0. */
    char directory[PATH_MAX]; /* where it was at the start */
    struct claim log_claim;

    /* Each process's own. */
    struct claim parts;
    bool has_parts, records;
    struct drift drift;
};

/* Without the wrappers or a setting, the name that counts is the one given at the end. */
static inline bool job_is_named_late(const struct job *job)
{
    return !job->has_wrappers && job->settings.output[0] == '\0';
}

/* Only in rank 0 is its path absolute. */
bool job_make_name(const struct job *job, const char *typed, struct log_name *name,
                   struct error *err);

void job_open(struct job *job, const char *program);

/* One line from this process, which ends early. It needs no MPI. */
void job_point_to_parts(const struct job *job, const char *cause);

/* Says whether the log was written. `prefix` may be empty. */
bool job_close(struct job *job, const char *prefix);

#endif
