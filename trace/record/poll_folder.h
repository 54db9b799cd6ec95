/* Folds a thread's polls as it writes them, so that its part counts each poll that has ended.
 *
 * From its second poll on, a run is a fold that is revised in place. One that then ends too short
 * for the rule is taken back, and its polls are written one by one. */
#ifndef TRACE_RECORD_POLL_FOLDER_H
#define TRACE_RECORD_POLL_FOLDER_H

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

/* Shows the run's latest poll in its fold. The info is that of fold_info. */
static inline void folder_revise(const struct folder *folder, struct part_writer *part)
{
    const struct polls *fold = &folder->run.all;
    uint64_t inside;
    memcpy(&inside, &fold->inside, sizeof inside);
    part_revise(part, fold->end, (uint64_t)fold->calls, inside);
}

/* A short cut for the poll that only lengthens a fold, at half the cost of folder_add. False if
 * this is any other, and then nothing has changed. */
static inline bool folder_lengthen(struct folder *folder, struct part_writer *part,
                                   const struct log_comm *comm, int32_t event, double start,
                                   double end)
{
    struct polls *fold = &folder->run.all;
    double gap = start - fold->end;
    if (fold->calls < POLLING_CALLS || event != fold->category || comm != folder->comm ||
        !folder->first || gap < 0 || gap >= POLLING_GAP)
        return false;
    fold->end = end;
    fold->inside += end - start;
    fold->calls++;
    folder_revise(folder, part);
    return true;
}

/* The part must have the communicator's records. */
void folder_add(struct folder *folder, struct part_writer *part, const struct log_comm *comm,
                struct poll_kind kind, double start, double end);

/* Must come before anything else is written to the part. */
void folder_end(struct folder *folder, struct part_writer *part);

#endif
