#include "trace/clog2/codec.h"

#include "common/store.h"

struct fields {
    const uint8_t *at;
    bool big_endian;
};

static int32_t take_i32(struct fields *fields)
{
    fields->at += 4;
    return clog2_load_i32(fields->at - 4, fields->big_endian);
}

/* Stale bytes follow a text's NUL. `text` has room for one more than `size`. */
static void take_text(struct fields *fields, char *text, size_t size)
{
    memset(text, 0, size + 1);
    memcpy(text, fields->at, strnlen((const char *)fields->at, size));
    fields->at += size;
}

static void take_definition(struct fields *fields, struct clog2_record *record)
{
    struct clog2_definition *definition = &record->definition;
    bool is_state = record->type == CLOG2_STATE_DEFINITION;
    definition->state = is_state ? take_i32(fields) : 0;
    definition->event = take_i32(fields);
    definition->end_event = is_state ? take_i32(fields) : 0;
    take_i32(fields); /* padding */
    take_text(fields, definition->color, CLOG2_COLOR_SIZE);
    take_text(fields, definition->name, CLOG2_NAME_SIZE);
    take_text(fields, definition->format, CLOG2_FORMAT_SIZE);
}

struct clog2_gid clog2_decode_gid(const uint8_t *at, bool big_endian)
{
    struct clog2_gid gid = {
        .random = clog2_load_i32(at, big_endian),
        .time = clog2_load_f64(at + 4, big_endian),
    };
    memcpy(gid.host, at + 12, strnlen((const char *)at + 12, CLOG2_HOST_SIZE));
    return gid;
}

void clog2_decode(struct clog2_record *record, const uint8_t *at, bool big_endian)
{
    clog2_decode_header(record, at, big_endian);
    record->type = (enum clog2_type)clog2_load_i32(at + CLOG2_TYPE_AT, big_endian);
    struct fields fields = {at + CLOG2_HEADER_SIZE, big_endian};
    switch (record->type) {
    case CLOG2_END_OF_LOG:
    case CLOG2_END_OF_BLOCK:
        break;
    case CLOG2_STATE_DEFINITION:
    case CLOG2_EVENT_DEFINITION:
        take_definition(&fields, record);
        break;
    case CLOG2_CONSTANT:
        record->constant.event = take_i32(&fields);
        record->constant.value = take_i32(&fields);
        take_text(&fields, record->constant.name, CLOG2_NAME_SIZE);
        break;
    case CLOG2_BARE:
    case CLOG2_CARGO:
    case CLOG2_MESSAGE:
        clog2_decode_common(record, at, big_endian);
        break;
    case CLOG2_COLLECTIVE:
        record->collective.event = take_i32(&fields);
        record->collective.root = take_i32(&fields);
        record->collective.size = take_i32(&fields);
        break;
    case CLOG2_COMM:
        record->created.event = take_i32(&fields);
        record->created.comm = take_i32(&fields);
        record->created.rank = take_i32(&fields);
        record->created.world_rank = take_i32(&fields);
        record->created.gid = clog2_decode_gid(fields.at, big_endian);
        break;
    case CLOG2_LOCATION:
        record->location.id = take_i32(&fields);
        record->location.line = take_i32(&fields);
        take_text(&fields, record->location.file, CLOG2_FILE_NAME_SIZE);
        break;
    case CLOG2_SHIFT:
        record->shift = clog2_load_f64(fields.at, big_endian);
        break;
    }
}

static uint8_t *store_text(uint8_t *at, const char *text, size_t size)
{
    memset(at, 0, size);
    memcpy(at, text, strnlen(text, size));
    return at + size;
}

static uint8_t *store_pair(uint8_t *at, int32_t first, int32_t second)
{
    return store_i32(store_i32(at, first), second);
}

static uint8_t *store_definition(uint8_t *at, const struct clog2_record *record)
{
    const struct clog2_definition *definition = &record->definition;
    if (record->type == CLOG2_STATE_DEFINITION) {
        at = store_pair(at, definition->state, definition->event);
        at = store_pair(at, definition->end_event, 0);
    } else {
        at = store_pair(at, definition->event, 0);
    }
    at = store_text(at, definition->color, CLOG2_COLOR_SIZE);
    at = store_text(at, definition->name, CLOG2_NAME_SIZE);
    return store_text(at, definition->format, CLOG2_FORMAT_SIZE);
}

uint8_t *clog2_encode_gid(uint8_t *at, const struct clog2_gid *gid)
{
    return store_text(store_f64(store_i32(at, gid->random), gid->time), gid->host, CLOG2_HOST_SIZE);
}

uint8_t *clog2_encode(uint8_t *at, const struct clog2_record *record)
{
    at = store_f64(at, record->time);
    at = store_pair(at, record->comm, record->rank);
    at = store_pair(at, record->thread, (int32_t)record->type);
    switch (record->type) {
    case CLOG2_END_OF_LOG:
    case CLOG2_END_OF_BLOCK:
        break;
    case CLOG2_STATE_DEFINITION:
    case CLOG2_EVENT_DEFINITION:
        return store_definition(at, record);
    case CLOG2_CONSTANT:
        at = store_pair(at, record->constant.event, record->constant.value);
        return store_text(at, record->constant.name, CLOG2_NAME_SIZE);
    case CLOG2_BARE:
        return store_pair(at, record->event, 0);
    case CLOG2_CARGO:
        return store_bytes(store_pair(at, record->event, 0), record->cargo, CLOG2_CARGO_SIZE);
    case CLOG2_MESSAGE:
        at = store_pair(at, record->message.event, record->message.comm);
        at = store_pair(at, record->message.rank, record->message.tag);
        return store_pair(at, record->message.size, 0);
    case CLOG2_COLLECTIVE:
        at = store_pair(at, record->collective.event, record->collective.root);
        return store_pair(at, record->collective.size, 0);
    case CLOG2_COMM:
        at = store_pair(at, record->created.event, record->created.comm);
        at = store_pair(at, record->created.rank, record->created.world_rank);
        return clog2_encode_gid(at, &record->created.gid);
    case CLOG2_LOCATION:
        at = store_pair(at, record->location.id, record->location.line);
        return store_text(at, record->location.file, CLOG2_FILE_NAME_SIZE);
    case CLOG2_SHIFT:
        return store_f64(at, record->shift);
    }
    return at;
}
