/* Folds a thread's polls as it writes them, so that its part counts each poll that has ended.
 *
 * From its second poll on, a run is a fold that is revised in place. One that then ends too short
 * for the rule is taken back, and its polls are written one by one. */
#ifndef TRACE_RECORD_FOLDER_H
#define TRACE_RECORD_FOLDER_H

#include "trace/record/part_writer.h"

/* Starts zeroed. */
struct folder {
    struct poll_run run;
    struct poll_kind kind;
    const struct log_comm *comm; /* of the fold: the world, if its polls were on several */
    const struct log_comm *held_comms[POLLING_CALLS - 1];
    uint8_t *first; /* the first of the run's two records */
};

static inline bool folder_is_open(const struct folder *folder)
{
    return folder->run.all.calls > 0;
}

/* The part must have the communicator's records. */
void folder_add(struct folder *folder, struct part_writer *part, const struct log_comm *comm,
                struct poll_kind kind, double start, double end);

/* Must come before anything else is written to the part. */
void folder_end(struct folder *folder, struct part_writer *part);

#endif
