#include "trace/record/job/own_records.h"

#include <math.h>
#include <stdlib.h>

#include "common/bounds.h"
#include "common/memory.h"

static bool is_definition_or_constant(const struct clog2_record *record)
{
    return clog2_is_definition(record) || record->type == CLOG2_CONSTANT;
}

static bool enqueue(struct own_records *own, const struct clog2_record *record)
{
    if (!array_reserve(own->queue, own->queue_room, own->queued + 1))
        return error_set(&own->damage, "out of memory");
    own->queue[own->queued++] = *record;
    return true;
}

static void reverse_queue(struct own_records *own)
{
    for (size_t i = 0; i < own->queued / 2; i++) {
        struct clog2_record record = own->queue[i];
        own->queue[i] = own->queue[own->queued - 1 - i];
        own->queue[own->queued - 1 - i] = record;
    }
}

static void skip_bare_events(struct clog2_reader *reader)
{
    struct span ahead = clog2_reader_raw_bytes(reader);
    while (span_size(ahead) >= BARE_SIZE && load_i32(ahead.at + CLOG2_TYPE_AT) == CLOG2_BARE)
        ahead.at += BARE_SIZE;
    clog2_reader_skip_to(reader, ahead.at);
}

/* One process may describe a state after another has begun to use it. Damage only ends the search:
 * the records before it are still wanted. */
static bool collect_definitions(struct own_records *own, const char *path, size_t window_size)
{
    struct clog2_reader reader;
    struct clog2_record record;
    struct error ignored;
    bool is_open = clog2_reader_open_sparing(&reader, path, window_size, true, &ignored);
    bool ok = true;
    while (is_open && ok && clog2_reader_next(&reader, &record, &ignored)) {
        record.time = -INFINITY;
        ok = !is_definition_or_constant(&record) || enqueue(own, &record);
        skip_bare_events(&reader);
    }
    clog2_reader_close(&reader);
    return ok;
}

void own_records_open(struct own_records *own, const struct recorded *recorded,
                      const struct drift *drift, size_t window_size)
{
    *own = (struct own_records){
        .drift = drift, .line = drift_line_at(drift, 0), .unused_self = CLOG2_NO_COMM};
    bool ok = true;
    for (int i = 0; ok && i < recorded->thread_count; i++)
        ok = collect_definitions(own, recorded->paths[i], window_size);
    reverse_queue(own);
    if (ok && recorded->thread_count > 0)
        ok = clog2_stream_open_sparing(&own->stream, (const char *const *)recorded->paths,
                                       (size_t)recorded->thread_count, window_size, &own->damage);
    own->is_damaged = !ok;
    own->has_ended = !ok || recorded->thread_count == 0;
}

void own_records_close(struct own_records *own)
{
    clog2_stream_close(&own->stream);
    free(own->queue);
}

/* The IDs in the bytes are the stream's only if it has one part. */
void own_records_copy_run(struct own_records *own, struct bare_run run)
{
    if (own->stream.source_count != 1)
        return;
    struct clog2_reader *reader = &own->stream.current->reader;
    struct drift_line line = own->line;
    run.offset = line.offset;
    run.slope = line.slope;
    run.last_time = own->last_time;
    if (isfinite(line.until))
        run.until = min_double(run.until, line.until + line.offset + line.slope * line.until);
    struct span ahead = clog2_reader_raw_bytes(reader);
    bare_run_copy(&run, &ahead);
    clog2_reader_skip_to(reader, ahead.at);
    own->last_time = run.last_time;
}

bool own_records_end(struct own_records *own)
{
    own->has_ended = true;
    own->is_damaged |= own->stream.failed;
    return false;
}

/* MPE's converter numbers a line by communicator ID times world size, in 32 bits, which an ID for
 * each rank's self would overflow. */
static bool hold_back_self(struct own_records *own, const struct clog2_record *record)
{
    if (record->type != CLOG2_COMM || record->created.event != CLOG2_SELF_CREATE)
        return false;
    if (!own->has_self) {
        own->self = *record;
        own->unused_self = record->created.comm;
        own->has_self = true;
    }
    return true;
}

/* Says whether the record is the next to be given. */
bool own_records_screen(struct own_records *own, struct clog2_record *record)
{
    if (is_definition_or_constant(record) || record->type == CLOG2_SHIFT ||
        hold_back_self(own, record))
        return false;
    if (record->comm != own->unused_self)
        return true;
    own->unused_self = CLOG2_NO_COMM;
    own->self.time = record->time;
    if (!enqueue(own, record) || !enqueue(own, &own->self))
        own->is_damaged = own->has_ended = true;
    return false;
}
