/* One stretch of an ETL file at a time: a buffer and its records, or what lies in place of one. */
#ifndef TRACE_ETL_BUFFER_H
#define TRACE_ETL_BUFFER_H

#include "trace/etl/header.h"
#include "trace/etl/layout.h"
#include "trace/etl/record.h"

struct etl_file {
    struct input_file input;
    struct etl_header header;
};

/* After a failure there is nothing to close; otherwise close `input`. */
bool etl_file_open(struct etl_file *file, const char *path, struct error *err);

enum etl_content {
    ETL_RECORDS,
    ETL_NOTHING, /* zeros, or a head that the end of the file cuts short */
    ETL_RUBBISH,
};

/* Starts zeroed, and can be used for one stretch after another. */
struct etl_buffer {
    enum etl_content content;
    int64_t offset;
    size_t extent; /* in the file; the next stretch begins after it */
    bool is_cut;   /* by the end of the file, or by zeros that last until then */
    bool is_compressed;
    uint16_t cpu;
    uint8_t *bytes; /* expanded, with the head */
    size_t size, room;
    size_t used; /* where the head says that the records end */
    size_t end;  /* how much of that is there */
    size_t next; /* where the next record is */
    uint8_t *packed;
    size_t packed_room;
};

bool etl_buffer_read(struct etl_buffer *buffer, const struct etl_file *file, int64_t offset,
                     struct error *err);

/* Reads only as far as the first record's stamp. */
bool etl_buffer_peek(struct etl_buffer *buffer, const struct etl_file *file, int64_t offset,
                     struct error *err);

/* Leaves it zeroed. */
void etl_buffer_free(struct etl_buffer *buffer);

/* Where a byte of the buffer is in the file, as nearly as can be said. */
static inline int64_t etl_buffer_place(const struct etl_buffer *buffer, size_t at)
{
    return buffer->offset + (buffer->is_compressed ? 0 : (int64_t)at);
}

/* False at the end of the records that can be read. */
static inline bool etl_buffer_next(struct etl_buffer *buffer, struct etl_record *record)
{
    size_t at = buffer->next;
    if (at >= buffer->end || !etl_record_decode(record, buffer->bytes + at, buffer->end - at))
        return false;
    record->offset = etl_buffer_place(buffer, at);
    buffer->next += (record->size + RECORD_ALIGNMENT - 1) / RECORD_ALIGNMENT * RECORD_ALIGNMENT;
    return true;
}

/* Once etl_buffer_next is false: whether damage has made the bytes from `next` on unreadable. */
bool etl_buffer_is_damaged(const struct etl_buffer *buffer);

#endif
