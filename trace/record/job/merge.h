/* From the parts of all processes to one log, which appears whole or not at all. */
#ifndef TRACE_RECORD_JOB_MERGE_H
#define TRACE_RECORD_JOB_MERGE_H

#include "trace/record/job/own_records.h"
#include "trace/record/job/places.h"

struct merge {
    const struct log_name *name; /* in rank 0 */
    struct clog2_preamble preamble;
    struct clog2_gid world;
    size_t buffer_size; /* of each of the few that it takes */
};

/* Collective, with the same result and error in every process. */
bool merge_records(const struct merge *merge, struct own_records *own, struct error *err);

#endif
