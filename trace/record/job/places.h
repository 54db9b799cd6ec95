/* Where a job's log and its parts go. A name that a running job has is passed over for the next
 * free one: app.clog2, app.2.clog2, app.3.clog2. */
#ifndef TRACE_RECORD_JOB_PLACES_H
#define TRACE_RECORD_JOB_PLACES_H

#include "trace/record/job/claim.h"
#include "trace/record/settings.h"

/* Plain data, so that rank 0 can send it to the others. */
struct log_name {
    char path[PATH_MAX]; /* absolute */
    size_t typed_at;     /* where the name as the user gave it begins */
};

static inline const char *log_name_as_typed(const struct log_name *name)
{
    return name->path + name->typed_at;
}

/* Takes a name with or without its ending, and puts `mark` before that. */
bool log_name_make(struct log_name *name, const char *directory, const char *typed,
                   const char *mark, struct error *err);

/* Makes sure that the log can be written, and that no other job's parts will win over it. It may
 * change the name. */
bool claim_log(struct claim *claim, struct log_name *name, const struct clog2_gid *job,
               struct error *err);

/* Collective: finds each process a directory for its parts. `may_stray` lets it be a temporary one
 * if there is no other. False where there is none. */
bool claim_parts(struct claim *claim, const struct log_name *name,
                 const struct record_settings *settings, bool may_stray,
                 const struct clog2_gid *job, struct error *err);

/* NAME.clog2.kept, beside NAME.clog2.parts. */
void kept_parts_path(char path[PATH_MAX], const struct claim *parts);

#endif
