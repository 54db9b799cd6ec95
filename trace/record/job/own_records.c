#include "trace/record/job/own_records.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

static bool is_definition(const struct clog2_record *record)
{
    return record->type == CLOG2_STATE_DEFINITION || record->type == CLOG2_EVENT_DEFINITION ||
           record->type == CLOG2_CONSTANT;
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

/* One process may describe a state after another has begun to use it. Damage only ends the search:
 * the records before it are still wanted. */
static bool collect_definitions(struct own_records *own, const char *path)
{
    struct clog2_reader reader;
    struct error ignored;
    bool ok = true;
    if (clog2_reader_open_sparing(&reader, path, CLOG2_WINDOW_SIZE, true, &ignored))
        for (struct clog2_record record; ok && clog2_reader_next(&reader, &record, &ignored);)
            if (is_definition(&record)) {
                record.time = -INFINITY;
                ok = enqueue(own, &record);
            }
    clog2_reader_close(&reader);
    return ok;
}

void own_records_open(struct own_records *own, const struct recorded *recorded,
                      const struct drift *drift)
{
    *own = (struct own_records){
        .drift = drift, .line = drift_line_at(drift, 0), .unused_self = CLOG2_NO_COMM};
    bool ok = true;
    for (int i = 0; ok && i < recorded->thread_count; i++)
        ok = collect_definitions(own, recorded->paths[i]);
    reverse_queue(own);
    if (ok && recorded->thread_count > 0)
        ok = clog2_stream_open(&own->stream, (const char *const *)recorded->paths,
                               (size_t)recorded->thread_count, &own->damage);
    own->is_damaged = !ok;
    own->has_ended = !ok || recorded->thread_count == 0;
}

void own_records_close(struct own_records *own)
{
    clog2_stream_close(&own->stream);
    free(own->queue);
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
    if (is_definition(record) || record->type == CLOG2_SHIFT || hold_back_self(own, record))
        return false;
    if (record->comm != own->unused_self)
        return true;
    own->unused_self = CLOG2_NO_COMM;
    own->self.time = record->time;
    if (!enqueue(own, record) || !enqueue(own, &own->self))
        own->is_damaged = own->has_ended = true;
    return false;
}
