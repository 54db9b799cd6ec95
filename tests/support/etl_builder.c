#include "tests/support/etl_builder.h"

#include <string.h>

#include "tests/support/unit.h"

enum { HEAD = 72 };

void put_little(uint8_t *at, int width, int64_t value)
{
    for (int i = 0; i < width; i++)
        at[i] = (uint8_t)((uint64_t)value >> (8 * i));
}

int64_t get_little(const uint8_t *at, int width)
{
    uint64_t value = 0;
    while (width-- > 0)
        value = value << 8 | at[width];
    return (int64_t)value;
}

static void put_stamp(struct etl_builder *builder, uint8_t *at, int64_t stamp)
{
    put_little(at, 8, stamp);
    builder->stamp_places[builder->stamp_count++] = (size_t)(at - builder->bytes);
}

/* Plain LZ77 whose only matches repeat the previous byte 3 to 9 times. */
static size_t pack(const uint8_t *plain, size_t size, uint8_t *packed)
{
    size_t made = 0;
    for (size_t at = 0; at < size;) {
        uint8_t *flags_at = packed + made;
        uint32_t flags = 0;
        made += 4;
        for (int bit = 31; bit >= 0 && at < size; bit--) {
            size_t run = 0;
            while (at > 0 && run < 9 && at + run < size && plain[at + run] == plain[at - 1])
                run++;
            if (run < 3) {
                packed[made++] = plain[at++];
                continue;
            }
            flags |= 1U << bit;
            put_little(packed + made, 2, (int64_t)run - 3);
            made += 2;
            at += run;
        }
        put_little(flags_at, 4, flags);
    }
    return made;
}

static void end_buffer(struct etl_builder *builder)
{
    uint8_t *head = builder->bytes + builder->buffer_at;
    size_t used = builder->size - builder->buffer_at;
    size_t size = builder->is_compressed ? 512 : BUILT_BUFFER_SIZE;
    require(used <= BUILT_BUFFER_SIZE, "too many records for a buffer");
    memset(head + used, 0xFF, BUILT_BUFFER_SIZE - used);
    if (builder->buffer_at > 0)
        put_stamp(builder, head + 0x10, builder->last_stamp + BUILT_FLUSH_DELAY);
    if (builder->is_compressed && builder->buffer_at > 0) {
        uint8_t packed[2 * BUILT_BUFFER_SIZE];
        size = HEAD + pack(head + HEAD, used - HEAD, packed);
        memcpy(head + HEAD, packed, size - HEAD);
        head[0x34] |= 0x40;
    }
    put_little(head, 4, (int64_t)size);
    put_little(head + 0x30, 4, (int64_t)used);
    builder->size = builder->buffer_at + size;
}

static void begin_buffer(struct etl_builder *builder, uint16_t cpu)
{
    require(builder->size + BUILT_BUFFER_SIZE + 256 <= BUILT_ROOM, "too many buffers");
    uint8_t *head = memset(builder->bytes + builder->size, 0, BUILT_BUFFER_SIZE);
    put_little(head + 0x28, 2, cpu);
    head[BUILT_METHOD_AT] = 3;
    head[0x34] = 0x20;
    builder->buffer_at = builder->size;
    builder->size += HEAD;
    builder->buffer_count++;
}

void build_buffer(struct etl_builder *builder, uint16_t cpu)
{
    end_buffer(builder);
    begin_buffer(builder, cpu);
}

void build_end(struct etl_builder *builder)
{
    end_buffer(builder);
    put_little(builder->bytes + BUILT_WRITTEN_AT, 4, builder->buffer_count);
}

void build_header(struct etl_builder *builder)
{
    /* "MPI", and a file name with an accent, an escape and a letter beyond 16 bits. */
    static const uint16_t names[] = {'M', 'P', 'I', 0, 0xE9, 0x1B, 0xD835, 0xDC9C, 0};
    begin_buffer(builder, 0);
    uint8_t *file = builder->bytes;
    int less = builder->is_32_bit ? 8 : 0;
    int end = BUILT_BUFFERS_LOST_AT + 4 - less;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++, end += 2)
        put_little(file + end, 2, names[i]);
    put_little(file + 74, 2, builder->is_32_bit ? 0xC001 : 0xC002);
    put_little(file + 76, 2, end - HEAD);
    put_stamp(builder, file + 88, BUILT_RAW0);
    put_little(file + 104, 4, BUILT_BUFFER_SIZE);
    put_little(file + BUILT_WINDOWS_AT, 4, builder->is_compressed ? 0x0002000A : 0x0501000A);
    put_little(file + 112, 4, 19045);
    put_little(file + 116, 4, 4);
    put_little(file + BUILT_END_TIME_AT, 8, BUILT_START + 1000000000);
    put_little(file + 136, 4, builder->mode | (builder->is_compressed ? 0x4000000U : 0));
    put_little(file + 148, 4, builder->is_32_bit ? 4 : 8);
    put_little(file + 156, 4, BUILT_MHZ);
    put_little(file + BUILT_BOOT_TIME_AT - less, 8, BUILT_START - 36000000000);
    put_little(file + BUILT_FREQUENCY_AT - less, 8, BUILT_FREQUENCY);
    put_little(file + BUILT_START_TIME_AT - less, 8, BUILT_START);
    put_little(file + BUILT_CLOCK_AT - less, 4, 1);
    builder->size = (size_t)(end + 7) / 8 * 8;
}

/* An offset of 0 stands for a field that the kind lacks, except for the size. */
static const struct layout {
    uint8_t type_32, type_64, payload, size, stamp, thread, id, guid;
} layouts[] = {
    [BUILT_SYSTEM] = {0x01, 0x02, 32, 4, 16, 8, 6, 0},
    [BUILT_COMPACT] = {0x03, 0x04, 24, 4, 16, 8, 6, 0},
    [BUILT_PERF_INFO] = {0x10, 0x11, 32, 4, 8, 0, 6, 0},
    [BUILT_FULL] = {0x0A, 0x14, 48, 0, 16, 8, 0, 24},
    [BUILT_INSTANCE] = {0x0B, 0x15, 72, 0, 16, 8, 0, 24},
    [BUILT_EVENT] = {0x12, 0x13, 80, 0, 16, 8, 40, 24},
    [BUILT_MESSAGE] = {0, 0, 44, 0, 28, 36, 4, 12},
    [BUILT_EXTENDED_EVENT] = {0x12, 0x13, 120, 0, 16, 8, 40, 24},
    [BUILT_BARE_MESSAGE] = {0, 0, 12, 0, 0, 0, 4, 0},
    [BUILT_STACK] = {0x10, 0x11, 16, 4, 8, 0, 6, 0},
};

static void put_particulars(struct etl_builder *builder, enum built_record kind, uint8_t *at)
{
    if (kind == BUILT_EVENT || kind == BUILT_EXTENDED_EVENT) {
        at[42] = 1;
        at[45] = 2;
        put_little(at + 48, 8, 0x4000200000000004);
    }
    if (kind == BUILT_EXTENDED_EVENT) {
        at[4] = 1;
        put_little(at + 80, 8, 0x0010000100010018);
        put_little(at + 104, 8, 0x00050000000C0010);
    }
    if (kind == BUILT_PERF_INFO)
        put_little(at, 2, 0x8102);
    if (kind == BUILT_MESSAGE || kind == BUILT_BARE_MESSAGE) {
        at[3] = 0x90;
        at[6] = (uint8_t)((kind == BUILT_MESSAGE ? 0x2B : 0x04) | 0x80 >> builder->is_32_bit);
    }
    if (kind == BUILT_STACK) {
        put_little(at + 6, 2, 0x1820);
        put_stamp(builder, at + 16, builder->last_stamp - 1);
    }
}

size_t build_record(struct etl_builder *builder, enum built_record kind, int64_t stamp, uint16_t id)
{
    const struct layout *layout = &layouts[kind];
    uint8_t *at = builder->bytes + builder->size;
    size_t size = layout->payload + sizeof BUILT_PAYLOAD + (kind == BUILT_STACK ? 0 : 1);
    at[2] = builder->is_32_bit ? layout->type_32 : layout->type_64;
    at[3] = 0xC0;
    put_little(at + layout->size, 2, (int64_t)size);
    memcpy(at + layout->payload, BUILT_PAYLOAD "\0!", sizeof BUILT_PAYLOAD + 1);
    if (layout->stamp)
        put_stamp(builder, at + layout->stamp, stamp);
    if (layout->thread)
        put_little(at + layout->thread, 8, (int64_t)BUILT_PID << 32 | BUILT_TID);
    if (layout->id)
        put_little(at + layout->id, 2, id);
    if (layout->guid)
        memcpy(at + layout->guid, BUILT_GUID, sizeof BUILT_GUID - 1);
    builder->last_stamp = stamp;
    put_particulars(builder, kind, at);
    builder->size += (size + 7) / 8 * 8;
    builder->bytes[builder->size] = 0;
    return (size_t)(at - builder->bytes);
}

void build_sample(struct etl_builder *builder)
{
    build_header(builder);
    for (int buffer = 0; buffer < 6; buffer++) {
        int cpu = 2 - buffer % 3;
        build_buffer(builder, (uint16_t)cpu);
        for (int kind = 0; kind < BUILT_KINDS; kind++) {
            int64_t step = (buffer / 3 * BUILT_KINDS + kind) * 3 + cpu + 1;
            build_record(builder, (enum built_record)kind, BUILT_RAW0 + step * 1234567, 7);
        }
    }
    build_end(builder);
}

const char *save_built(const struct etl_builder *builder)
{
    const char *path = scratch_path("built.etl");
    write_whole_file(path, builder->bytes, builder->size);
    return path;
}
