/* Gives a stream's records with their ranks' clocks corrected, and in order of time again. */
#ifndef TRACE_CLOG2_RETIMER_H
#define TRACE_CLOG2_RETIMER_H

#include "common/heap.h"
#include "trace/clog2/stream.h"

/* Start from the first three fields. It holds the records of as long as the clocks differ by. */
struct clog2_retimer {
    double (*correct)(int32_t world_rank, double time, const void *context); /* rises with time */
    const void *context;
    int32_t rank_count;

    struct key_table world_ranks; /* by communicator and rank */
    struct heap held;
    int64_t read;
    double safe_until; /* no record to come is corrected to before it */
    bool has_ended;
};

/* Like clog2_stream_next. */
bool clog2_retimer_next(struct clog2_retimer *retimer, struct clog2_stream *stream,
                        struct clog2_record *record, struct error *err);
void clog2_retimer_free(struct clog2_retimer *retimer);

#endif
