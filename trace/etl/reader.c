#include "trace/etl/reader.h"

#include <stdlib.h>

#include "common/heap.h"
#include "common/limits.h"
#include "trace/etl/runs.h"

/* A run being read. It holds a buffer only from when its first stamp is due until its last. */
struct lane {
    const struct etl_run *run;
    size_t buffers_read;
    struct etl_buffer buffer;
    struct etl_record record; /* the next in the run */
};

struct etl_reader {
    struct etl_file file;
    struct etl_runs runs;
    struct etl_losses losses;
    struct lane *lanes;
    struct heap due; /* the lanes that have not ended, by their next records */
    int64_t lanes_in_use, record_count, last_stamp, extent_read;
};

/* The stamp is split because a double cannot hold it. Among equal stamps the order is that of the
 * file, begun where a circular one wrapped. */
static struct heap_entry entry_of(const struct etl_reader *reader, struct lane *lane)
{
    int64_t stamp = lane->record.stamp;
    int64_t place = lane->record.offset - (lane->run->is_older ? reader->file.input.size : 0);
    return (struct heap_entry){(double)(stamp >> 32), (uint32_t)stamp, place, lane};
}

static bool make_lanes(struct etl_reader *reader, struct error *err)
{
    reader->lanes = calloc(reader->runs.count, sizeof *reader->lanes);
    if (!reader->lanes)
        return error_set(err, "out of memory");
    for (size_t i = 0; i < reader->runs.count; i++) {
        struct lane *lane = &reader->lanes[i];
        lane->run = &reader->runs.items[i];
        lane->record.stamp = lane->run->first_stamp;
        lane->record.offset = lane->run->offsets[0];
        if (!heap_push(&reader->due, entry_of(reader, lane)))
            return error_set(err, "out of memory");
    }
    return true;
}

struct etl_reader *etl_open(const char *path, struct error *err)
{
    struct etl_reader *reader = calloc(1, sizeof *reader);
    if (!reader) {
        error_format(err, "out of memory");
        return NULL;
    }
    reader->last_stamp = INT64_MIN;
    if (etl_file_open(&reader->file, path, err) &&
        etl_runs_find(&reader->runs, &reader->file, &reader->losses, err) &&
        make_lanes(reader, err))
        return reader;
    etl_close(reader);
    return NULL;
}

void etl_close(struct etl_reader *reader)
{
    if (!reader)
        return;
    for (size_t i = 0; reader->lanes && i < reader->runs.count; i++)
        etl_buffer_free(&reader->lanes[i].buffer);
    free(reader->lanes);
    free(reader->due.entries);
    etl_runs_free(&reader->runs);
    input_file_close(&reader->file.input);
    free(reader);
}

static bool read_buffer(struct etl_reader *reader, struct lane *lane, struct error *err)
{
    int64_t offset = lane->run->offsets[lane->buffers_read];
    /* Windows keeps a buffer for each CPU. Only damage makes many more overlap in time. */
    if (lane->buffers_read++ == 0 &&
        ++reader->lanes_in_use * reader->file.header.buffer_size > MOST_HELD_ETL_BYTES)
        return error_at(err, offset, "more than %lld bytes of buffers overlap in time" COPY_AGAIN,
                        (long long)MOST_HELD_ETL_BYTES);
    if (!etl_buffer_read(&lane->buffer, &reader->file, offset, err))
        return false;
    reader->extent_read += (int64_t)lane->buffer.extent;
    return true;
}

static struct lane *first_due(const struct etl_reader *reader)
{
    return reader->due.entries[0].item;
}

/* Moves the first lane that is due on to its next record, or ends it. */
static bool advance(struct etl_reader *reader, struct error *err)
{
    struct lane *lane = first_due(reader);
    while (!etl_buffer_next(&lane->buffer, &lane->record)) {
        etl_losses_add(&reader->losses, &lane->buffer);
        if (lane->buffers_read == lane->run->count) {
            etl_buffer_free(&lane->buffer);
            reader->lanes_in_use--;
            heap_pop(&reader->due);
            return true;
        }
        if (!read_buffer(reader, lane, err))
            return false;
    }
    heap_replace_least(&reader->due, entry_of(reader, lane));
    return true;
}

bool etl_next(struct etl_reader *reader, const struct etl_record **record, struct error *err)
{
    *record = NULL;
    /* The first lane that is due either gave the previous record or has not begun. */
    do {
        if (reader->due.count > 0 && !advance(reader, err))
            return false;
        if (reader->due.count == 0)
            return true;
    } while (first_due(reader)->buffers_read == 0);
    const struct etl_record *next = &first_due(reader)->record;
    reader->record_count++;
    reader->losses.late_records += next->stamp < reader->last_stamp;
    reader->last_stamp = next->stamp;
    *record = next;
    return true;
}

const struct etl_header *etl_header_of(const struct etl_reader *reader)
{
    return &reader->file.header;
}

int64_t etl_record_count(const struct etl_reader *reader)
{
    return reader->record_count;
}

double etl_progress(const struct etl_reader *reader)
{
    return (double)reader->extent_read / (double)reader->runs.extent;
}

const struct etl_losses *etl_losses_of(const struct etl_reader *reader)
{
    return &reader->losses;
}
