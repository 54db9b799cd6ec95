#include "trace/clog2/writer.h"

#include <stdlib.h>

#include "common/bounds.h"
#include "common/store.h"

enum { BUFFER_SIZE = 256 * 1024, SMALLEST_BLOCK = CLOG2_LARGEST_RECORD + CLOG2_HEADER_SIZE + 8 };

#define END_OF_LOG_TIME 1e8

static int64_t next_offset(const struct clog2_writer *writer)
{
    return writer->buffer_offset + (writer->room.at - writer->buffer);
}

/* A block keeps more than enough for its end record, as MPE's do. */
static size_t left_in_block(const struct clog2_writer *writer)
{
    return (size_t)(writer->block_end - CLOG2_HEADER_SIZE - 1 - next_offset(writer));
}

static size_t left_in_buffer(const struct clog2_writer *writer)
{
    return writer->buffer_size - (size_t)(writer->room.at - writer->buffer);
}

static void measure_room(struct clog2_writer *writer)
{
    size_t in_block = left_in_block(writer);
    size_t in_buffer = left_in_buffer(writer);
    writer->room.end = writer->room.at + (in_block < in_buffer ? in_block : in_buffer);
}

bool clog2_writer_open_sized(struct clog2_writer *writer, const struct output_file *file,
                             const struct clog2_preamble *preamble, size_t buffer_size,
                             struct error *err)
{
    *writer = (struct clog2_writer){
        .preamble = *preamble,
        .file = file,
        .buffer = malloc(buffer_size),
        .buffer_size = buffer_size,
        .buffer_offset = CLOG2_PREAMBLE_SIZE,
    };
    if (!writer->buffer)
        return error_set(err, "out of memory");
    memcpy(writer->preamble.version, CLOG2_VERSION, sizeof CLOG2_VERSION);
    writer->preamble.is_big_endian = true;
    writer->preamble.block_size = max_int(preamble->block_size, SMALLEST_BLOCK);
    writer->block_end = (int64_t)CLOG2_PREAMBLE_SIZE + writer->preamble.block_size;
    writer->room.at = writer->buffer;
    measure_room(writer);
    return true;
}

bool clog2_writer_open(struct clog2_writer *writer, const struct output_file *file,
                       const struct clog2_preamble *preamble, struct error *err)
{
    return clog2_writer_open_sized(writer, file, preamble, BUFFER_SIZE, err);
}

void clog2_writer_close(struct clog2_writer *writer)
{
    free(writer->buffer);
    writer->buffer = NULL;
}

static bool flush(struct clog2_writer *writer, struct error *err)
{
    size_t size = (size_t)(writer->room.at - writer->buffer);
    int64_t offset = writer->buffer_offset;
    writer->room = (struct span){writer->buffer, writer->buffer};
    writer->buffer_offset += (int64_t)size;
    return output_file_write(writer->file, offset, writer->buffer, size, err);
}

/* Where the next `size` bytes go; NULL after an error. It leaves no room until that is measured. */
static uint8_t *claim(struct clog2_writer *writer, size_t size, struct error *err)
{
    if (size > left_in_buffer(writer) && !flush(writer, err))
        return NULL;
    writer->room.at += size;
    writer->room.end = writer->room.at;
    return writer->room.at - size;
}

static bool put_record(struct clog2_writer *writer, const struct clog2_record *record,
                       struct error *err)
{
    uint8_t *at = claim(writer, clog2_record_size(record->type), err);
    if (at)
        clog2_encode(at, record);
    return at != NULL;
}

static bool end_block(struct clog2_writer *writer, enum clog2_type type, double time,
                      struct error *err)
{
    if (!put_record(writer, &(struct clog2_record){.time = time, .type = type}, err))
        return false;
    size_t rest = (size_t)(writer->block_end - next_offset(writer));
    if (rest <= left_in_buffer(writer)) {
        memset(writer->room.at, 0, rest);
        writer->room.at += rest;
        writer->room.end = writer->room.at;
    } else if (flush(writer, err)) {
        writer->buffer_offset = writer->block_end; /* the gap reads as zeros */
    } else {
        return false;
    }
    writer->block_end += writer->preamble.block_size;
    return true;
}

bool clog2_writer_add(struct clog2_writer *writer, const struct clog2_record *record,
                      struct error *err)
{
    if (clog2_record_size(record->type) > left_in_block(writer) &&
        !end_block(writer, CLOG2_END_OF_BLOCK, writer->last_time, err))
        return false;
    writer->last_time = record->time;
    if (!put_record(writer, record, err))
        return false;
    measure_room(writer);
    return true;
}

static bool put_table(struct clog2_writer *writer, const struct clog2_comms *comms,
                      struct error *err)
{
    uint8_t *at = claim(writer, sizeof(int32_t), err);
    if (!at)
        return false;
    store_i32(at, (int32_t)comms->count);
    for (size_t i = 0; i < comms->count; i++) {
        at = claim(writer, CLOG2_COMM_ENTRY_SIZE, err);
        if (!at)
            return false;
        clog2_encode_comm(at, &comms->items[i]);
    }
    return true;
}

bool clog2_writer_finish(struct clog2_writer *writer, const struct clog2_comms *comms,
                         struct error *err)
{
    uint8_t preamble[CLOG2_PREAMBLE_SIZE];
    writer->preamble.table_offset = writer->block_end;
    clog2_preamble_encode(&writer->preamble, preamble);
    return end_block(writer, CLOG2_END_OF_LOG, END_OF_LOG_TIME, err) &&
           put_table(writer, comms, err) && flush(writer, err) &&
           output_file_write(writer->file, 0, preamble, sizeof preamble, err);
}
