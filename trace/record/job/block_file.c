#include "trace/record/job/block_file.h"

#include <stdlib.h>

#include "common/store.h"

#define END_OF_LOG_TIME 1e8

static int64_t next_offset(const struct block_file *blocks)
{
    return blocks->buffer_offset + (blocks->room.at - blocks->buffer);
}

/* A block keeps more than enough for its end record, as MPE's do. */
static int64_t left_in_block(const struct block_file *blocks)
{
    return blocks->block_end - CLOG2_HEADER_SIZE - 1 - next_offset(blocks);
}

static size_t left_in_buffer(const struct block_file *blocks)
{
    return blocks->buffer_size - (size_t)(blocks->room.at - blocks->buffer);
}

static void measure_room(struct block_file *blocks)
{
    size_t in_block = (size_t)left_in_block(blocks);
    size_t in_buffer = left_in_buffer(blocks);
    blocks->room.end = blocks->room.at + (in_block < in_buffer ? in_block : in_buffer);
}

bool block_file_open(struct block_file *blocks, const char *path,
                     const struct clog2_preamble *preamble, size_t buffer_size, struct error *err)
{
    *blocks = (struct block_file){
        .preamble = *preamble,
        .buffer = malloc(buffer_size),
        .buffer_size = buffer_size,
        .buffer_offset = CLOG2_PREAMBLE_SIZE,
        .block_end = (int64_t)CLOG2_PREAMBLE_SIZE + preamble->block_size,
    };
    if (!blocks->buffer)
        return error_set(err, "out of memory");
    blocks->room.at = blocks->buffer;
    measure_room(blocks);
    return output_file_open(&blocks->file, path, err);
}

void block_file_close(struct block_file *blocks)
{
    output_file_close(&blocks->file);
    free(blocks->buffer);
}

static void write_at(struct block_file *blocks, int64_t offset, const void *bytes, size_t size)
{
    blocks->has_failed = blocks->has_failed ||
                         !output_file_write(&blocks->file, offset, bytes, size, &blocks->fault);
}

static void flush(struct block_file *blocks)
{
    write_at(blocks, blocks->buffer_offset, blocks->buffer,
             (size_t)(blocks->room.at - blocks->buffer));
    blocks->buffer_offset = next_offset(blocks);
    blocks->room.at = blocks->buffer;
}

static uint8_t *place_for(struct block_file *blocks, size_t size)
{
    if (size > left_in_buffer(blocks))
        flush(blocks);
    return blocks->room.at;
}

static void end_block(struct block_file *blocks, enum clog2_type type, double time)
{
    blocks->room.at = clog2_encode(place_for(blocks, CLOG2_HEADER_SIZE),
                                   &(struct clog2_record){.time = time, .type = type});
    size_t rest = (size_t)(blocks->block_end - next_offset(blocks));
    if (rest <= left_in_buffer(blocks)) {
        memset(blocks->room.at, 0, rest);
        blocks->room.at += rest;
    } else {
        flush(blocks);
        blocks->buffer_offset = blocks->block_end; /* the gap reads as zeros */
    }
    blocks->block_end += blocks->preamble.block_size;
}

void block_file_add(struct block_file *blocks, const struct clog2_record *record)
{
    size_t size = clog2_record_size(record->type);
    if (size > span_size(blocks->room)) {
        if ((int64_t)size > left_in_block(blocks))
            end_block(blocks, CLOG2_END_OF_BLOCK, record->time);
        place_for(blocks, size);
        measure_room(blocks);
    }
    blocks->room.at = clog2_encode(blocks->room.at, record);
}

static void add_table(struct block_file *blocks, const struct clog2_comms *comms)
{
    blocks->room.at = store_i32(place_for(blocks, sizeof(int32_t)), (int32_t)comms->count);
    for (size_t i = 0; i < comms->count; i++) {
        const struct clog2_comm *comm = &comms->items[i];
        uint8_t *at = clog2_encode_gid(place_for(blocks, CLOG2_COMM_ENTRY_SIZE), &comm->gid);
        blocks->room.at = store_i32(store_i32(at, comm->id), comm->kind);
    }
}

bool block_file_commit(struct block_file *blocks, const struct clog2_comms *comms,
                       struct error *err)
{
    blocks->preamble.table_offset = blocks->block_end;
    end_block(blocks, CLOG2_END_OF_LOG, END_OF_LOG_TIME);
    add_table(blocks, comms);
    flush(blocks);
    uint8_t preamble[CLOG2_PREAMBLE_SIZE];
    clog2_preamble_encode(&blocks->preamble, preamble);
    write_at(blocks, 0, preamble, sizeof preamble);
    if (blocks->has_failed)
        *err = blocks->fault;
    return !blocks->has_failed && output_file_commit(&blocks->file, err);
}
