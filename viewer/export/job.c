#include "viewer/export/job.h"

#include <errno.h>
#include <stdlib.h>

#include "common/file_kind.h"
#include "common/memory.h"

/* Whether the file is this trace, the log that it was made from, or another trace. */
static bool is_a_trace(const char *path, const struct trace *trace)
{
    return same_file(path, trace->path) || same_file(path, trace->origin) ||
           file_kind_is_trace(file_kind_at(path));
}

static bool open_file(struct export_job *job, const struct trace *trace, struct error *err)
{
    if (is_a_trace(job->path, trace))
        return error_set(err, "%s: is a trace, which an export never replaces; name another file",
                         job->path);
    return output_file_open(&job->file, job->path, err) || error_prefix(err, "%s", job->path);
}

struct export_job *job_start(struct export_task task, const char *path, const struct trace *trace,
                             struct error *err)
{
    struct export_job *job = must_allocate(1, sizeof *job);
    job->task = task;
    if (strcmp(path, "-") == 0)
        return job;
    job->path = must_copy_text(path);
    if (open_file(job, trace, err))
        return job;
    job_free(job);
    return NULL;
}

void job_free(struct export_job *job)
{
    if (!job)
        return;
    job->task.release(job->task.state);
    output_file_close(&job->file);
    free(job->out.text);
    free(job->path);
    free(job);
}

bool job_make(struct export_job *job, double deadline, struct error *err)
{
    job->progress = job->task.write(job->task.state, &job->out, deadline, err);
    return job->progress >= 0;
}

static bool deliver_to_file(struct export_job *job, struct error *err)
{
    return (output_file_write(&job->file, job->size, job->out.text, job->out.size, err) &&
            (!job_is_done(job) || output_file_commit(&job->file, err))) ||
           error_prefix(err, "%s", job->path);
}

static bool deliver_to_stdout(struct export_job *job, struct error *err)
{
    if (job->out.size == 0 ||
        (fwrite(job->out.text, 1, job->out.size, stdout) == job->out.size && fflush(stdout) == 0))
        return true;
    clearerr(stdout); /* so that the command does not report it again as it ends */
    if (errno != EPIPE)
        return error_set(err, "cannot write the output: %s", strerror(errno));
    job->lost_reader = true;
    job->progress = 1;
    return true;
}

bool job_deliver(struct export_job *job, struct error *err)
{
    bool delivered = job->path ? deliver_to_file(job, err) : deliver_to_stdout(job, err);
    job->size += (int64_t)job->out.size;
    job->out.size = 0;
    return delivered;
}
