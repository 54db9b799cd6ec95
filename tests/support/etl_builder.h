/* Makes small ETL files byte by byte. It shares no code with the product. */
#ifndef TESTS_SUPPORT_ETL_BUILDER_H
#define TESTS_SUPPORT_ETL_BUILDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    BUILT_BUFFER_SIZE = 2048,
    BUILT_ROOM = 64 * BUILT_BUFFER_SIZE,
    BUILT_RAW0 = 1000000,
    BUILT_FREQUENCY = 2000000,
    BUILT_MHZ = 3000,
    BUILT_PID = 4242,
    BUILT_TID = 77,
    BUILT_FLUSH_DELAY = 5,
};

/* 2020-01-01; the trace ends 100 s later, and the machine booted an hour earlier. */
#define BUILT_START INT64_C(132223104000000000)
#define BUILT_PAYLOAD "payload"
#define BUILT_GUID "0123456789abcdef"

/* Offsets in a 64-bit file. */
enum {
    BUILT_METHOD_AT = 0x2C,
    BUILT_WINDOWS_AT = 108,
    BUILT_END_TIME_AT = 120,
    BUILT_WRITTEN_AT = 140,
    BUILT_EVENTS_LOST_AT = 152,
    BUILT_BOOT_TIME_AT = 352,
    BUILT_FREQUENCY_AT = 360,
    BUILT_START_TIME_AT = 368,
    BUILT_CLOCK_AT = 376,
    BUILT_BUFFERS_LOST_AT = 380,
};

enum built_record {
    BUILT_SYSTEM,
    BUILT_COMPACT,
    BUILT_PERF_INFO, /* with two counters */
    BUILT_FULL,
    BUILT_INSTANCE,
    BUILT_EVENT,
    BUILT_MESSAGE,
    BUILT_EXTENDED_EVENT,
    BUILT_BARE_MESSAGE, /* with no stamp */
    BUILT_STACK,        /* of the record one tick before it; it has no BUILT_PAYLOAD */
    BUILT_KINDS,
};

/* Set the first three, then call build_header. */
struct etl_builder {
    bool is_32_bit, is_compressed;
    uint32_t mode;
    uint8_t bytes[BUILT_ROOM];
    size_t size, buffer_at;
    uint32_t buffer_count;
    int64_t last_stamp;
    size_t stamp_places[BUILT_ROOM / 16]; /* of all raw stamps, unless it is compressed */
    size_t stamp_count;
};

void build_header(struct etl_builder *builder);
void build_buffer(struct etl_builder *builder, uint16_t cpu);

/* Returns its offset. */
size_t build_record(struct etl_builder *builder, enum built_record kind, int64_t stamp,
                    uint16_t id);
void build_end(struct etl_builder *builder);

/* A whole file, with every kind of record on each of three CPUs, in two buffers each. */
void build_sample(struct etl_builder *builder);
enum { SAMPLE_RECORDS = 1 + 6 * BUILT_KINDS };

/* Writes the bytes to a scratch file, and returns its path. */
const char *save_built(const struct etl_builder *builder);

void put_little(uint8_t *at, int width, int64_t value);
int64_t get_little(const uint8_t *at, int width);

#endif
