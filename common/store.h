/* Big-endian stores, the counterpart of cursor.h. Each returns the place after what it wrote. */
#ifndef COMMON_STORE_H
#define COMMON_STORE_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

static inline uint8_t *store_bytes(uint8_t *at, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(at, bytes, size);
    return at + size;
}

static inline uint8_t *store_i16(uint8_t *at, int16_t value)
{
    uint16_t bits = htobe16((uint16_t)value);
    return store_bytes(at, &bits, sizeof bits);
}

static inline uint8_t *store_i32(uint8_t *at, int32_t value)
{
    uint32_t bits = htobe32((uint32_t)value);
    return store_bytes(at, &bits, sizeof bits);
}

static inline uint8_t *store_i64(uint8_t *at, int64_t value)
{
    uint64_t bits = htobe64((uint64_t)value);
    return store_bytes(at, &bits, sizeof bits);
}

static inline uint8_t *store_f32(uint8_t *at, float value)
{
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return store_i32(at, bits);
}

static inline uint8_t *store_f64(uint8_t *at, double value)
{
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return store_i64(at, bits);
}

#endif
