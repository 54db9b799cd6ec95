/* The inside of CLOG2's event stream, which events.c reads and events_slabs.c cuts. */
#ifndef TRACE_CLOG2_EVENTS_READER_H
#define TRACE_CLOG2_EVENTS_READER_H

#include <math.h>

#include "trace/clog2/events_lines.h"
#include "trace/clog2/stream.h"
#include "trace/mpe_categories.h"
#include "trace/splitter.h"

struct clog2_events {
    struct clog2_stream stream;
    struct clog2_reader scout; /* looks ahead, in one file after the other */
    size_t scouted_files;      /* with the one that it has open */
    struct mpe_categories categories;
    struct clog2_lines lines;
    uint8_t (*cargoes)[CLOG2_CARGO_SIZE]; /* one for each event of a batch */
    size_t cargo_room;
    size_t events_since_progress;
    bool has_ended;
};

extern const struct log_splitter clog2_splitter;

static inline bool clog2_has_valid_time(const struct clog2_record *record)
{
    return fabs(record->time) <= MOST_SECONDS;
}

/* Fills in what is a message's own. False if it is neither sent nor received. */
static inline bool clog2_take_message(const struct clog2_record *record, struct event *event)
{
    if (record->message.event != CLOG2_SEND && record->message.event != CLOG2_RECEIVE)
        return false;
    event->kind = record->message.event == CLOG2_SEND ? EVENT_SEND : EVENT_RECEIVE;
    event->peer = (struct endpoint){record->message.comm, record->message.rank};
    event->tag = record->message.tag;
    event->size = record->message.size;
    return true;
}

/* The same from the big-endian bytes of a message's record. */
CLOG2_INLINE bool clog2_take_plain_message(const uint8_t *at, struct event *event)
{
    struct clog2_record record;
    clog2_decode_message(&record, at + CLOG2_HEADER_SIZE, true);
    return clog2_take_message(&record, event);
}

/* Whether the record gave an event, whose info is then in `cargo`. */
bool clog2_take_record(struct event_log *log, const struct clog2_record *record,
                       struct event *event, uint8_t *cargo);

#endif
