/* One end of a stream of records between two ranks. They travel encoded, in chunks, of which one is
 * on its way while the other is in use; an empty chunk ends the stream. */
#ifndef TRACE_RECORD_JOB_MPI_CHANNEL_H
#define TRACE_RECORD_JOB_MPI_CHANNEL_H

#include "trace/record/job/bare_run.h"
#include "trace/record/job/mpi/world.h"

struct channel {
    int peer;
    size_t chunk_size;
    uint8_t *memory, *in_use, *travelling;
    struct span span; /* of the chunk in use: what is still to be filled, or read */
    MPI_Request request;
};

/* False if memory runs out. It must be closed in any case. */
bool channel_open(struct channel *channel, int peer, size_t chunk_size);
void channel_close(struct channel *channel);

/* The sending end */

void channel_begin(struct channel *channel);
void channel_flush(struct channel *channel);
void channel_finish(struct channel *channel);

static inline void channel_put(struct channel *channel, const struct clog2_record *record)
{
    if (span_size(channel->span) < CLOG2_LARGEST_RECORD)
        channel_flush(channel);
    channel->span.at = clog2_encode(channel->span.at, record);
}

/* The receiving end, which must be read until channel_get is false, and no further */

void channel_listen(struct channel *channel);
bool channel_refill(struct channel *channel);

CLOG2_INLINE bool channel_get(struct channel *channel, struct clog2_record *record)
{
    if (span_size(channel->span) == 0 && !channel_refill(channel))
        return false;
    if (clog2_decode_common(record, channel->span.at, true) == 0)
        clog2_decode(record, channel->span.at, true);
    channel->span.at += clog2_record_size(record->type);
    return true;
}

#endif
