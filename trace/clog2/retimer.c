#include "trace/clog2/retimer.h"

#include <math.h>
#include <stdlib.h>

#include "common/bounds.h"
#include "common/key_table.h"
#include "common/memory.h"

enum { FEWEST_BETWEEN_LOOKS = 1024 };

static void learn_rank(struct clog2_retimer *retimer, const struct clog2_record *record)
{
    struct key key = {.a = key_pair(record->created.comm, record->created.rank)};
    if (record->created.world_rank >= 0)
        key_table_find_or_put(&retimer->world_ranks, key, (uint32_t)record->created.world_rank);
}

static void hold_event(struct clog2_retimer *retimer, const struct clog2_record *record)
{
    uint32_t rank = key_table_find(&retimer->world_ranks,
                                   (struct key){.a = key_pair(record->comm, record->rank)});
    struct clog2_record *copy = must_copy(record, 1, sizeof *record);
    copy->time = retimer->correct(rank != KEY_ABSENT ? (int32_t)rank : record->rank, record->time,
                                  retimer->context);
    if (!heap_push(&retimer->held, (struct heap_entry){copy->time, 0, retimer->read, copy}))
        out_of_memory();
}

static void look_at_clocks(struct clog2_retimer *retimer, double time)
{
    retimer->safe_until = time;
    for (int32_t rank = 0; rank < retimer->rank_count; rank++)
        retimer->safe_until =
            min_double(retimer->safe_until, retimer->correct(rank, time, retimer->context));
}

bool clog2_retimer_next(struct clog2_retimer *retimer, struct clog2_stream *stream,
                        struct clog2_record *record, struct error *err)
{
    struct heap *held = &retimer->held;
    while (!retimer->has_ended &&
           (held->count == 0 || held->entries[0].first > retimer->safe_until)) {
        retimer->has_ended = !clog2_stream_next(stream, record, err);
        if (retimer->has_ended)
            break;
        if (retimer->read++ % max_int(retimer->rank_count, FEWEST_BETWEEN_LOOKS) == 0 &&
            isfinite(record->time))
            look_at_clocks(retimer, record->time);
        if (record->type == CLOG2_COMM)
            learn_rank(retimer, record);
        if (record->type >= CLOG2_BARE && record->type <= CLOG2_COLLECTIVE &&
            isfinite(record->time)) {
            hold_event(retimer, record);
            continue;
        }
        /* Definitions go ahead of the events that are held, so none comes after its first use. */
        record->time = held->count > 0 ? min_double(held->entries[0].first, retimer->safe_until)
                                       : retimer->safe_until;
        return true;
    }
    if (held->count == 0 || stream->failed)
        return false;
    struct clog2_record *earliest = heap_pop(held);
    *record = *earliest;
    free(earliest);
    return true;
}

void clog2_retimer_free(struct clog2_retimer *retimer)
{
    for (size_t i = 0; i < retimer->held.count; i++)
        free(retimer->held.entries[i].item);
    free(retimer->held.entries);
    key_table_free(&retimer->world_ranks);
}
