/* Makes the records of several sources those of one log: it numbers the communicators by gid, and
 * lets each definition pass once. */
#ifndef TRACE_RECORD_JOB_UNITER_H
#define TRACE_RECORD_JOB_UNITER_H

#include "trace/clog2/comms.h"

/* What one source's communicator IDs become. It starts zeroed; the caller frees `ids`. */
struct comm_map {
    int32_t *ids;
    size_t count, room;
};

struct uniter {
    struct clog2_comms comms;
    struct key_table definitions;
    bool has_failed; /* for lack of memory */
};

/* The world gets ID 0. */
void uniter_start(struct uniter *uniter, const struct clog2_gid *world);
void uniter_free(struct uniter *uniter);

bool uniter_take_slowly(struct uniter *uniter, struct comm_map *map, struct clog2_record *record);

static inline int32_t comm_map_find(const struct comm_map *map, int32_t id)
{
    return map->ids && (uint32_t)id < map->count ? map->ids[id] : 0;
}

/* Renumbers the record, and says whether it is to be kept. */
static inline bool uniter_take(struct uniter *uniter, struct comm_map *map,
                               struct clog2_record *record)
{
    if (!clog2_is_event_or_message(record))
        return uniter_take_slowly(uniter, map, record);
    record->comm = comm_map_find(map, record->comm);
    if (record->type == CLOG2_MESSAGE)
        record->message.comm = comm_map_find(map, record->message.comm);
    return true;
}

#endif
