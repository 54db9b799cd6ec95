/* The records of CLOG version 1: big-endian, in blocks whose size the file does not state.
 *
 *     time:f64  type:i32  length:i32 (in units of 8 bytes, with this header)  rank:i32  pad:i32
 */
#ifndef TRACE_CLOG_RECORDS_H
#define TRACE_CLOG_RECORDS_H

#include "common/input_file.h"

enum clog_type {
    CLOG_END_OF_LOG = -2,
    CLOG_END_OF_BLOCK = -1,
    CLOG_RAW = 1,              /* event, data, location, pad, text[16] */
    CLOG_MESSAGE = 2,          /* event, tag, peer, communicator, size, location */
    CLOG_COLLECTIVE = 3,       /* event, root, communicator, size, location, pad */
    CLOG_COMMUNICATOR = 4,     /* event, parent, new, location */
    CLOG_EVENT_DEFINITION = 5, /* event, pad, name[16] */
    CLOG_STATE_DEFINITION = 6, /* state, start event, end event, pad, colour[24], name[16] */
    CLOG_LOCATION = 7,         /* location, line, file[40] */
    CLOG_SHIFT = 8,            /* f64 */
};

struct clog_record {
    double time;
    int32_t type, rank;
    size_t size;
    const uint8_t *body; /* whole, and valid until the next record is read */
};

struct clog_walk {
    const struct input_file *file;
    int64_t offset;     /* of the next record */
    int64_t block_size; /* 0 until the first block has ended */
    bool is_cut;        /* the file ended before the log did */
    uint8_t *window;
    int64_t window_offset;
    size_t window_size;
};

void clog_walk_start(struct clog_walk *walk, const struct input_file *file);
void clog_walk_free(struct clog_walk *walk);

/* Gives the ends of blocks too. The last record is an end of log, also in a file that was cut. */
bool clog_walk_next(struct clog_walk *walk, struct clog_record *record, struct error *err);

#endif
