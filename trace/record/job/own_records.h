/* What one process brings to the merge: its definitions, at a time before all others, and then the
 * records of its threads on the job's clock. Its self communicator is left out unless it is used.
 */
#ifndef TRACE_RECORD_JOB_OWN_RECORDS_H
#define TRACE_RECORD_JOB_OWN_RECORDS_H

#include "trace/clog2/peer_list.h"
#include "trace/clog2/stream.h"
#include "trace/record/job/bare_run.h"
#include "trace/record/job/drift.h"
#include "trace/record/recorder.h"

struct own_records {
    bool is_damaged; /* a part could not be read to its end, and `damage` says why */
    struct error damage;

    /* The rest is its own. */
    struct clog2_stream stream;
    bool has_ended;
    const struct drift *drift;
    struct drift_line line;
    double last_time;
    struct clog2_record *queue; /* what comes before the stream's next record, last first */
    size_t queued, queue_room;
    struct clog2_record self; /* the record that made it */
    int32_t unused_self;      /* its ID while it is held back, else CLOG2_NO_COMM */
    bool has_self;
};

/* Keeps the parts and the drift. What cannot be read gives no records. */
void own_records_open(struct own_records *own, const struct recorded *recorded,
                      const struct drift *drift, size_t window_size);
void own_records_close(struct own_records *own);

/* Goes on from a bare event that it has just given. It sets the run's correction itself. */
void own_records_copy_run(struct own_records *own, struct bare_run run);

/* Parts of own_records_next. */
bool own_records_end(struct own_records *own);
bool own_records_screen(struct own_records *own, struct clog2_record *record);

CLOG2_INLINE void own_records_correct(struct own_records *own, struct clog2_record *record)
{
    if (record->time > own->line.until)
        own->line = drift_line_at(own->drift, record->time);
    double time = record->time + (own->line.offset + own->line.slope * record->time);
    if (time > own->last_time)
        own->last_time = time;
    record->time = own->last_time;
}

CLOG2_INLINE bool own_records_next(struct own_records *own, struct clog2_record *record)
{
    while (own->queued == 0) {
        if (own->has_ended || !clog2_stream_next(&own->stream, record, &own->damage))
            return own_records_end(own);
        own_records_correct(own, record);
        /* In a job that ends well, nobody is left waiting. */
        if (record->type == CLOG2_CARGO && clog2_names_peers(record->cargo))
            record->type = CLOG2_BARE;
        bool is_plain = clog2_is_event_or_message(record) && record->comm != own->unused_self;
        if (is_plain || own_records_screen(own, record))
            return true;
    }
    *record = own->queue[--own->queued];
    return true;
}

#endif
