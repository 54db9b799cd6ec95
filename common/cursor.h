/* A checked reader of big-endian bytes. Failure is sticky: decode a record, then check once. */
#ifndef COMMON_CURSOR_H
#define COMMON_CURSOR_H

#include <endian.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Unchecked loads, for bytes that a cursor has already passed over. */

static inline int16_t load_i16(const uint8_t *at)
{
    uint16_t bits;
    memcpy(&bits, at, sizeof bits);
    return (int16_t)be16toh(bits);
}

static inline int32_t load_i32(const uint8_t *at)
{
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return (int32_t)be32toh(bits);
}

static inline int64_t load_i64(const uint8_t *at)
{
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    return (int64_t)be64toh(bits);
}

static inline float load_f32(const uint8_t *at)
{
    int32_t bits = load_i32(at);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double load_f64(const uint8_t *at)
{
    int64_t bits = load_i64(at);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

struct cursor {
    const uint8_t *at, *start, *end;
    int64_t file_offset; /* of `start` */
    bool overrun;
};

static inline struct cursor cursor_over(const uint8_t *bytes, size_t size, int64_t file_offset)
{
    return (struct cursor){bytes, bytes, bytes + size, file_offset, false};
}

static inline size_t cursor_left(const struct cursor *c)
{
    return (size_t)(c->end - c->at);
}

static inline int64_t cursor_offset(const struct cursor *c)
{
    return c->file_offset + (c->at - c->start);
}

/* Returns the next `size` bytes, or NULL if there are fewer. */
static inline const uint8_t *cursor_take(struct cursor *c, size_t size)
{
    if (size > cursor_left(c)) {
        c->overrun = true;
        c->end = c->at;
        return NULL;
    }
    c->at += size;
    return c->at - size;
}

/* Like cursor_take for at most 8 bytes, but gives zeros past the end. */
static inline const uint8_t *cursor_field(struct cursor *c, size_t size)
{
    static const uint8_t zeros[8];
    const uint8_t *bytes = cursor_take(c, size);
    return bytes ? bytes : zeros;
}

static inline uint8_t cursor_u8(struct cursor *c)
{
    return *cursor_field(c, 1);
}

static inline int16_t cursor_i16(struct cursor *c)
{
    return load_i16(cursor_field(c, 2));
}

static inline int32_t cursor_i32(struct cursor *c)
{
    return load_i32(cursor_field(c, 4));
}

static inline int64_t cursor_i64(struct cursor *c)
{
    return load_i64(cursor_field(c, 8));
}

static inline float cursor_f32(struct cursor *c)
{
    return load_f32(cursor_field(c, 4));
}

static inline double cursor_f64(struct cursor *c)
{
    return load_f64(cursor_field(c, 8));
}

#endif
