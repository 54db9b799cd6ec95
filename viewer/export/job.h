/* Writes one export to its place, a slice at a time. */
#ifndef VIEWER_EXPORT_JOB_H
#define VIEWER_EXPORT_JOB_H

#include "common/output.h"
#include "common/output_file.h"
#include "viewer/analysis/analysis.h"

#define TASK_FAILED (-1.0)

/* What is written. */
struct export_task {
    void *state;
    /* Returns how far it is soon after the deadline: exactly 1 once it is done, or TASK_FAILED. */
    double (*write)(void *state, struct output *out, double deadline, struct error *err);
    void (*release)(void *state);
    /* Once done: the answer whose caveats the format had no place for, or NULL. May be NULL. */
    const struct answer *(*untold)(void *state);
};

struct export_job {
    struct export_task task;
    char *path; /* NULL for standard output */
    struct output_file file;
    struct output out; /* made, but not yet delivered */
    int64_t size;      /* of the file so far */
    double progress;
    bool lost_reader; /* as when head has seen enough, which is no fault */
};

/* Takes the task over, even if it fails and returns NULL. A path of "-" is standard output. */
struct export_job *job_start(struct export_task task, const char *path, const struct trace *trace,
                             struct error *err);

/* Unless it is done, no file is left. */
void job_free(struct export_job *job);

/* A slice is these two. The last delivery puts the file in place. */
bool job_make(struct export_job *job, double deadline, struct error *err);
bool job_deliver(struct export_job *job, struct error *err);

static inline bool job_is_done(const struct export_job *job)
{
    return job->progress >= 1;
}

#endif
