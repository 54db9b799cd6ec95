#include "trace/record/job/uniter.h"

#include "common/hash.h"
#include "common/memory.h"
#include "trace/clog2/codec.h"

static bool number_comm(struct uniter *uniter, const struct clog2_gid *gid, bool is_inter,
                        int32_t *id)
{
    size_t known = uniter->comms.count;
    if (!clog2_comms_unify(&uniter->comms, &(struct clog2_comm){.gid = *gid}, id))
        return false;
    if (uniter->comms.count > known)
        uniter->comms.items[known].kind = is_inter ? CLOG2_KIND_INTER : CLOG2_KIND_INTRA;
    return true;
}

void uniter_start(struct uniter *uniter, const struct clog2_gid *world)
{
    *uniter = (struct uniter){0};
    uniter->has_failed = !number_comm(uniter, world, false, &(int32_t){0});
}

void uniter_free(struct uniter *uniter)
{
    clog2_comms_free(&uniter->comms);
    key_table_free(&uniter->definitions);
}

static bool learn_comm(struct uniter *uniter, struct comm_map *map, struct clog2_record *record)
{
    size_t place = (size_t)record->created.comm;
    if (!array_reserve(map->ids, map->room, place + 1))
        return false;
    while (map->count <= place)
        map->ids[map->count++] = 0;
    if (!number_comm(uniter, &record->created.gid, record->created.event == CLOG2_INTER_CREATE,
                     &record->created.comm))
        return false;
    map->ids[place] = record->created.comm;
    return true;
}

/* Definitions belong to no process. Two that differ in anything but the state's number, which no
 * reader uses, both stay. */
static bool is_new_definition(struct uniter *uniter, struct clog2_record *record)
{
    record->comm = record->rank = record->thread = 0;
    uint8_t bytes[CLOG2_LARGEST_RECORD];
    const uint8_t *end = clog2_encode(bytes, record);
    const uint8_t *meaning =
        bytes + CLOG2_HEADER_SIZE + (record->type == CLOG2_STATE_DEFINITION ? sizeof(int32_t) : 0);
    struct key key = {.a = hash_bytes(meaning, (size_t)(end - meaning)), .c = record->type};
    if (key_table_find(&uniter->definitions, key) != KEY_ABSENT)
        return false;
    uniter->has_failed |= !key_table_put(&uniter->definitions, key, 0);
    return true;
}

bool uniter_take_slowly(struct uniter *uniter, struct comm_map *map, struct clog2_record *record)
{
    if (clog2_is_definition(record) || record->type == CLOG2_CONSTANT)
        return is_new_definition(uniter, record);
    if (record->type == CLOG2_COMM && record->created.comm >= 0)
        uniter->has_failed |= !learn_comm(uniter, map, record);
    record->comm = comm_map_find(map, record->comm);
    return true;
}
