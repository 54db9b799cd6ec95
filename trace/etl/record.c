#include "trace/etl/record.h"

#include "common/memory.h"
#include "trace/etl/bytes.h"

/* Byte 3 of a record. After TYPED_MARKER, byte 2 is a type in the table below. */
enum { TYPED_MARKER = 0xC0, MESSAGE_MARKER = 0x90 };

enum { SMALLEST_RECORD = 8, EVENT_HAS_ITEMS = 0x1, ITEM_HEAD_SIZE = 8 };

enum {
    MESSAGE_HAS_SEQUENCE = 0x01,
    MESSAGE_HAS_GUID = 0x02,
    MESSAGE_HAS_COMPONENT = 0x04,
    MESSAGE_HAS_STAMP = 0x18,
    MESSAGE_HAS_THREAD = 0x20,
    MESSAGE_IS_32_BIT = 0x40,
    MESSAGE_IS_64_BIT = 0x80,
};

/* Where a record's common fields are; a stamp or thread at 0 is absent. */
struct shape {
    uint8_t kind, pointer_size, head_size, size_at, stamp_at, thread_at, provider_at;
};

static const struct shape shapes[] = {
    [0x01] = {ETL_SYSTEM, 4, 32, 4, 16, 8, 0},    [0x02] = {ETL_SYSTEM, 8, 32, 4, 16, 8, 0},
    [0x03] = {ETL_COMPACT, 4, 24, 4, 16, 8, 0},   [0x04] = {ETL_COMPACT, 8, 24, 4, 16, 8, 0},
    [0x10] = {ETL_PERF_INFO, 4, 16, 4, 8, 0, 0},  [0x11] = {ETL_PERF_INFO, 8, 16, 4, 8, 0, 0},
    [0x0A] = {ETL_FULL, 4, 48, 0, 16, 8, 24},     [0x14] = {ETL_FULL, 8, 48, 0, 16, 8, 24},
    [0x0B] = {ETL_INSTANCE, 4, 72, 0, 16, 8, 24}, [0x15] = {ETL_INSTANCE, 8, 72, 0, 16, 8, 24},
    [0x12] = {ETL_EVENT, 4, 80, 0, 16, 8, 24},    [0x13] = {ETL_EVENT, 8, 80, 0, 16, 8, 24},
};

static uint8_t add_field(struct shape *shape, uint8_t size)
{
    uint8_t at = shape->head_size;
    shape->head_size = (uint8_t)(at + size);
    return at;
}

static struct shape message_shape(unsigned flags)
{
    struct shape shape = {.kind = ETL_MESSAGE, .head_size = SMALLEST_RECORD};
    if (flags & (MESSAGE_IS_32_BIT | MESSAGE_IS_64_BIT))
        shape.pointer_size = flags & MESSAGE_IS_64_BIT ? 8 : 4;
    if (flags & MESSAGE_HAS_SEQUENCE)
        add_field(&shape, 4);
    if (flags & MESSAGE_HAS_GUID)
        shape.provider_at = add_field(&shape, ETL_GUID_SIZE);
    else if (flags & MESSAGE_HAS_COMPONENT)
        add_field(&shape, 4);
    if (flags & MESSAGE_HAS_STAMP)
        shape.stamp_at = add_field(&shape, 8);
    if (flags & MESSAGE_HAS_THREAD)
        shape.thread_at = add_field(&shape, 8);
    return shape;
}

/* NULL for an unknown type. A message's shape is worked out in `room`. */
static inline const struct shape *shape_of(const uint8_t *at, size_t left, struct shape *room)
{
    if (left < SMALLEST_RECORD)
        return NULL;
    if (at[3] == TYPED_MARKER)
        return at[2] < COUNT_OF(shapes) && shapes[at[2]].head_size ? &shapes[at[2]] : NULL;
    if (at[3] != MESSAGE_MARKER)
        return NULL;
    *room = message_shape(etl_u16(at + 6));
    return room;
}

static bool skip_payload(struct etl_record *record, size_t size)
{
    if (size > record->payload_size)
        return false;
    record->payload += size;
    record->payload_size -= size;
    return true;
}

/* Each item has its size at 0, and at 4 a bit that says whether another follows. */
static bool skip_extended_items(struct etl_record *record)
{
    for (;;) {
        const uint8_t *item = record->payload;
        if (record->payload_size < ITEM_HEAD_SIZE || etl_u16(item) < ITEM_HEAD_SIZE ||
            !skip_payload(record, etl_u16(item)))
            return false;
        if (!(etl_u16(item + 4) & 1))
            return true;
    }
}

/* The version of a PerfInfo record counts the hardware counters that precede its payload. */
static bool skip_counters(struct etl_record *record, size_t version)
{
    return skip_payload(record, 8 * ((version >> 8 & 7) + (version >> 15)));
}

static bool decode_particulars(struct etl_record *record, const uint8_t *at)
{
    switch (record->kind) {
    case ETL_EVENT:
        record->id = etl_u16(at + 40);
        record->version = at[42];
        return !(etl_u16(at + 4) & EVENT_HAS_ITEMS) || skip_extended_items(record);
    case ETL_FULL:
    case ETL_INSTANCE:
        return true;
    case ETL_MESSAGE:
        record->id = etl_u16(at + 4);
        return true;
    default:
        record->id = etl_u16(at + 6);
        return record->kind != ETL_PERF_INFO || skip_counters(record, etl_u16(at));
    }
}

bool etl_record_decode(struct etl_record *record, const uint8_t *at, size_t left)
{
    struct shape room;
    const struct shape *shape = shape_of(at, left, &room);
    if (!shape)
        return false;
    size_t size = etl_u16(at + shape->size_at);
    if (size < shape->head_size || size > left)
        return false;
    record->kind = (enum etl_record_kind)shape->kind;
    record->pointer_size = shape->pointer_size;
    record->size = size;
    record->stamp_at = shape->stamp_at;
    if (shape->stamp_at)
        record->stamp = etl_i64(at + shape->stamp_at);
    record->tid = shape->thread_at ? etl_u32(at + shape->thread_at) : 0;
    record->pid = shape->thread_at ? etl_u32(at + shape->thread_at + 4) : 0;
    record->provider = shape->provider_at ? at + shape->provider_at : NULL;
    record->payload = at + shape->head_size;
    record->payload_size = size - shape->head_size;
    record->id = record->version = 0;
    return decode_particulars(record, at);
}

bool etl_record_peek_stamp(const uint8_t *at, size_t left, int64_t *stamp)
{
    struct shape room;
    const struct shape *shape = shape_of(at, left, &room);
    if (!shape || !shape->stamp_at || shape->stamp_at + sizeof *stamp > left)
        return false;
    *stamp = etl_i64(at + shape->stamp_at);
    return true;
}

bool etl_record_is_stack(const struct etl_record *record)
{
    bool is_kernel =
        record->kind == ETL_SYSTEM || record->kind == ETL_COMPACT || record->kind == ETL_PERF_INFO;
    return is_kernel && record->payload_size >= sizeof record->stamp &&
           (record->id == 0x1820 || record->id == 0x1825 || record->id == 0x1826);
}
