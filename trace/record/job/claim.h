/* A job's hold on a directory of parts: a locked file in it that names the job. The lock ends with
 * the process, and so tells the parts of a dead job from those of one that is running. */
#ifndef TRACE_RECORD_JOB_CLAIM_H
#define TRACE_RECORD_JOB_CLAIM_H

#include <limits.h>
#include <stdbool.h>

#include "trace/clog2/record.h"

/* Starts zeroed. */
struct claim {
    char path[PATH_MAX];
    bool is_holder; /* one process holds a directory for all of its job that share it */
    int lock;
};

enum claim_result { CLAIM_OURS, CLAIM_BUSY, CLAIM_FAILED };

/* Makes `claim->path`, or clears it of an earlier run's parts, unless it is this job's already.
 * A process of the same job that is just doing so makes it busy too. Failure sets errno. */
enum claim_result claim_take(struct claim *claim, const struct clog2_gid *job);

/* Moves what is in the directory to where no reader takes it for a newer log. */
void claim_set_aside(const struct claim *claim, const char *path);

/* Whether this is the first of the processes that share the directory to ask, or may be. The others
 * wait for it to end its word, since their exit would have it killed. */
bool claim_last_word(const struct claim *claim);
void claim_end_last_word(const struct claim *claim);

/* Removes the directory too, if it is empty. */
void claim_release(struct claim *claim);

#endif
