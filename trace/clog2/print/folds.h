/* Finds the runs of polls in one pass over a log, so that the next pass can print each run in the
 * place of its first record and leave every other line as and where it is. */
#ifndef TRACE_CLOG2_PRINT_FOLDS_H
#define TRACE_CLOG2_PRINT_FOLDS_H

#include "common/poll_run.h"
#include "trace/clog2/stream.h"
#include "trace/clog2/tool_meanings.h"

/* Starts zeroed. */
struct folds {
    struct key_table processes; /* by communicator and rank */
    uint32_t process_count;
    struct key_table thread_places;
    struct polling_thread *threads;
    size_t thread_count, thread_room;
};

/* Reads the log up to its end or its first damage. */
void folds_find(struct folds *folds, struct clog2_stream *stream, struct clog2_meanings *meanings);

/* Takes each record again. True if it is part of a fold; `begun` is that fold if the record is its
 * first, and else NULL. */
bool folds_cover(struct folds *folds, const struct clog2_record *record,
                 const struct polls **begun);

void folds_free(struct folds *folds);

#endif
