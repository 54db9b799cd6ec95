#include "trace/clog2/comms.h"

#include <stdlib.h>

#include "common/hash.h"
#include "common/memory.h"
#include "common/store.h"
#include "trace/clog2/codec.h"

/* A damaged record must not make the table huge. A real ID is hardly more than the number of
 * records before it, plus one for each process. */
enum { MOST_PROCESSES = 1 << 20, ENTRIES_A_READ = 128 };

void clog2_comms_free(struct clog2_comms *comms)
{
    free(comms->items);
    key_table_free(&comms->by_gid);
    *comms = (struct clog2_comms){0};
}

uint8_t *clog2_encode_comm(uint8_t *at, const struct clog2_comm *comm)
{
    return store_i32(store_i32(clog2_encode_gid(at, &comm->gid), comm->id), comm->kind);
}

static bool read_entries(struct clog2_comms *comms, const struct input_file *file, int64_t offset,
                         size_t count, bool big_endian, struct error *err)
{
    if (!array_reserve(comms->items, comms->room, count))
        return error_at(err, offset, "out of memory for %zu communicators", count);
    uint8_t bytes[ENTRIES_A_READ * CLOG2_COMM_ENTRY_SIZE];
    while (comms->count < count) {
        size_t left = (count - comms->count) * CLOG2_COMM_ENTRY_SIZE;
        size_t size = left < sizeof bytes ? left : sizeof bytes;
        if (!input_file_read(file, offset, bytes, size, err))
            return false;
        offset += (int64_t)size;
        for (const uint8_t *at = bytes; at < bytes + size; at += CLOG2_COMM_ENTRY_SIZE)
            comms->items[comms->count++] = (struct clog2_comm){
                .gid = clog2_decode_gid(at, big_endian),
                .id = clog2_load_i32(at + CLOG2_GID_SIZE, big_endian),
                .kind = clog2_load_i32(at + CLOG2_GID_SIZE + 4, big_endian),
            };
    }
    return true;
}

bool clog2_comms_read(struct clog2_comms *comms, const struct input_file *file,
                      const struct clog2_preamble *preamble, bool *found, struct error *err)
{
    uint8_t count_bytes[4];
    int64_t start = preamble->table_offset + (int64_t)sizeof count_bytes;
    *found = false;
    if (preamble->table_offset < CLOG2_PREAMBLE_SIZE || start > file->size)
        return true;
    if (!input_file_read(file, preamble->table_offset, count_bytes, sizeof count_bytes, err))
        return false;
    int64_t count = clog2_load_i32(count_bytes, preamble->is_big_endian);
    int64_t end = start + count * CLOG2_COMM_ENTRY_SIZE;
    *found = end == file->size || (count > 0 && end < file->size);
    return !*found || read_entries(comms, file, start, (size_t)count, preamble->is_big_endian, err);
}

static bool has_gid(const struct clog2_comm *comm)
{
    return comm->gid.random != 0 || comm->gid.time != 0 || comm->gid.host[0] != '\0';
}

static enum clog2_comm_kind kind_made_by(int32_t event)
{
    switch (event) {
    case CLOG2_INTER_CREATE:
        return CLOG2_KIND_INTER;
    case CLOG2_LOCAL_GROUP:
        return CLOG2_KIND_LOCAL;
    case CLOG2_REMOTE_GROUP:
        return CLOG2_KIND_REMOTE;
    default:
        return CLOG2_KIND_INTRA;
    }
}

bool clog2_comms_learn(struct clog2_comms *comms, const struct clog2_record *record, bool *added)
{
    struct clog2_comm made = {record->created.gid, record->created.comm,
                              kind_made_by(record->created.event)};
    size_t place = (size_t)made.id;
    int64_t largest_id = MOST_PROCESSES + record->offset / (int64_t)clog2_record_size(CLOG2_COMM);
    if (made.id < 0 || made.id > largest_id || !has_gid(&made))
        return true;
    if (!array_reserve(comms->items, comms->room, place + 1))
        return false;
    for (; comms->count <= place; comms->count++)
        comms->items[comms->count] =
            (struct clog2_comm){.id = (int32_t)comms->count, .kind = CLOG2_KIND_UNKNOWN};
    if (!has_gid(&comms->items[place])) {
        comms->items[place] = made;
        *added = true;
    }
    return true;
}

/* The time and the random number count in full, and the host by its hash. */
static struct key key_of(const struct clog2_gid *gid)
{
    struct key key = {.b = hash_bytes(gid->host, sizeof gid->host), .c = (uint32_t)gid->random};
    memcpy(&key.a, &gid->time, sizeof key.a);
    return key;
}

bool clog2_comms_unify(struct clog2_comms *comms, const struct clog2_comm *other, int32_t *id)
{
    *id = other->id;
    if (!has_gid(other))
        return true;
    struct key key = key_of(&other->gid);
    uint32_t place = key_table_find(&comms->by_gid, key);
    if (place == KEY_ABSENT) {
        place = (uint32_t)comms->count;
        if (!array_reserve(comms->items, comms->room, comms->count + 1) ||
            !key_table_put(&comms->by_gid, key, place))
            return false;
        comms->items[comms->count++] =
            (struct clog2_comm){other->gid, (int32_t)place, CLOG2_KIND_UNKNOWN};
    }
    *id = (int32_t)place;
    return true;
}
