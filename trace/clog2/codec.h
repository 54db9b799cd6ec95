/* Between records and their bytes. Both byte orders are read, and big-endian is written.
 * The caller sees to it that the whole record is there. */
#ifndef TRACE_CLOG2_CODEC_H
#define TRACE_CLOG2_CODEC_H

#include <stdbool.h>

#include "common/cursor.h"
#include "trace/clog2/record.h"

#define CLOG2_INLINE static inline __attribute__((always_inline))

enum { CLOG2_TYPE_AT = 20, CLOG2_GID_SIZE = 32 };

CLOG2_INLINE int32_t clog2_load_i32(const uint8_t *at, bool big_endian)
{
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return (int32_t)(big_endian ? be32toh(bits) : le32toh(bits));
}

CLOG2_INLINE double clog2_load_f64(const uint8_t *at, bool big_endian)
{
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    bits = big_endian ? be64toh(bits) : le64toh(bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

CLOG2_INLINE void clog2_decode_header(struct clog2_record *record, const uint8_t *at,
                                      bool big_endian)
{
    record->time = clog2_load_f64(at, big_endian);
    record->comm = clog2_load_i32(at + 8, big_endian);
    record->rank = clog2_load_i32(at + 12, big_endian);
    record->thread = clog2_load_i32(at + 16, big_endian);
}

CLOG2_INLINE void clog2_decode_message(struct clog2_record *record, const uint8_t *body,
                                       bool big_endian)
{
    record->message.event = clog2_load_i32(body, big_endian);
    record->message.comm = clog2_load_i32(body + 4, big_endian);
    record->message.rank = clog2_load_i32(body + 8, big_endian);
    record->message.tag = clog2_load_i32(body + 12, big_endian);
    record->message.size = clog2_load_i32(body + 16, big_endian);
}

/* Decodes the three types that make up nearly all of a log, and returns the size; else 0. */
CLOG2_INLINE size_t clog2_decode_common(struct clog2_record *record, const uint8_t *at,
                                        bool big_endian)
{
    int32_t type = clog2_load_i32(at + CLOG2_TYPE_AT, big_endian);
    if (type < CLOG2_BARE || type > CLOG2_MESSAGE)
        return 0;
    const uint8_t *body = at + CLOG2_HEADER_SIZE;
    clog2_decode_header(record, at, big_endian);
    record->type = (enum clog2_type)type;
    record->event = clog2_load_i32(body, big_endian);
    if (type == CLOG2_BARE)
        return clog2_record_size(CLOG2_BARE);
    if (type == CLOG2_CARGO) {
        memcpy(record->cargo, body + 8, CLOG2_CARGO_SIZE);
        return clog2_record_size(CLOG2_CARGO);
    }
    clog2_decode_message(record, body, big_endian);
    return clog2_record_size(CLOG2_MESSAGE);
}

/* Decodes a record of any valid type. */
void clog2_decode(struct clog2_record *record, const uint8_t *at, bool big_endian);
struct clog2_gid clog2_decode_gid(const uint8_t *at, bool big_endian);

/* Each returns the place after what it wrote. Padding becomes zeros. */
uint8_t *clog2_encode(uint8_t *at, const struct clog2_record *record);
uint8_t *clog2_encode_gid(uint8_t *at, const struct clog2_gid *gid);

/* Encoded records, or room for them. */
struct span {
    uint8_t *at, *end;
};

static inline size_t span_size(struct span span)
{
    return (size_t)(span.end - span.at);
}

#endif
