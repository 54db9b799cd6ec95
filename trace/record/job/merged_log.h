/* The file that a merge writes. MPE's converter gives up at an event that is neither defined nor
 * counted in the preamble, so this keeps track of both. */
#ifndef TRACE_RECORD_JOB_MERGED_LOG_H
#define TRACE_RECORD_JOB_MERGED_LOG_H

#include "trace/clog2/writer.h"
#include "trace/record/job/bare_run.h"
#include "trace/record/job/merge.h"

struct merged_log {
    const struct log_name *name;
    struct output_file file;
    struct clog2_writer writer;
    bool has_failed; /* then it drops what it is given, so that the ranks can finish */
    struct error fault;
    struct key_table events;     /* that are defined or counted */
    struct recent_events recent; /* some of those */
};

/* It must be closed in any case. */
bool merged_log_open(struct merged_log *log, const struct merge *merge, struct error *err);
bool merged_log_commit(struct merged_log *log, const struct clog2_comms *comms, struct error *err);
void merged_log_close(struct merged_log *log);

void merged_log_note(struct merged_log *log, struct clog2_record *record);
void merged_log_put(struct merged_log *log, const struct clog2_record *record);

/* The definitions must come first. */
static inline void merged_log_add(struct merged_log *log, struct clog2_record *record)
{
    if (clog2_is_event(record) ? !is_recent(&log->recent, record->event)
                               : record->type != CLOG2_MESSAGE)
        merged_log_note(log, record);
    merged_log_put(log, record);
}

#endif
