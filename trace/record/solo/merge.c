#include "trace/record/job/merge.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "trace/record/job/merged_log.h"
#include "trace/record/job/uniter.h"

/* Every process without MPI is rank 0 of its own world. Its ID stands in for the world rank, by
 * which viewers make their rows, so that joined logs do not fall on one. */
static bool copy_records(struct own_records *own, struct uniter *uniter, struct merged_log *log)
{
    struct comm_map comms = {0};
    for (struct clog2_record record = {0}; own_records_next(own, &record);) {
        if (record.type == CLOG2_COMM && record.created.world_rank >= 0)
            record.created.world_rank = getpid();
        int32_t comm = record.comm;
        if (uniter_take(uniter, &comms, &record))
            merged_log_add(log, &record);
        if (record.type == CLOG2_BARE)
            own_records_copy_run(own, (struct bare_run){.comm = comm,
                                                        .new_comm = record.comm,
                                                        .until = INFINITY,
                                                        .room = &log->writer.room,
                                                        .allowed = &log->recent});
    }
    free(comms.ids);
    return !uniter->has_failed;
}

bool merge_records(const struct merge *merge, struct own_records *own, struct error *err)
{
    struct uniter uniter;
    struct merged_log log;
    uniter_start(&uniter, &merge->world);
    bool ok = merged_log_open(&log, merge, err) &&
              (copy_records(own, &uniter, &log) || error_set(err, "no memory to write the log")) &&
              merged_log_commit(&log, &uniter.comms, err);
    merged_log_close(&log);
    uniter_free(&uniter);
    return ok;
}
