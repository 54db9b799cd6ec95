/* Unchecked little-endian loads and stores, at any alignment. */
#ifndef TRACE_ETL_BYTES_H
#define TRACE_ETL_BYTES_H

#include <endian.h>
#include <stdint.h>
#include <string.h>

static inline uint16_t etl_u16(const uint8_t *at)
{
    uint16_t bits;
    memcpy(&bits, at, sizeof bits);
    return le16toh(bits);
}

static inline uint32_t etl_u32(const uint8_t *at)
{
    uint32_t bits;
    memcpy(&bits, at, sizeof bits);
    return le32toh(bits);
}

static inline uint64_t etl_u64(const uint8_t *at)
{
    uint64_t bits;
    memcpy(&bits, at, sizeof bits);
    return le64toh(bits);
}

static inline int32_t etl_i32(const uint8_t *at)
{
    return (int32_t)etl_u32(at);
}

static inline int64_t etl_i64(const uint8_t *at)
{
    return (int64_t)etl_u64(at);
}

static inline void etl_store_u16(uint8_t *at, uint16_t value)
{
    uint16_t bits = htole16(value);
    memcpy(at, &bits, sizeof bits);
}

static inline void etl_store_u32(uint8_t *at, uint32_t value)
{
    uint32_t bits = htole32(value);
    memcpy(at, &bits, sizeof bits);
}

static inline void etl_store_i64(uint8_t *at, int64_t value)
{
    uint64_t bits = htole64((uint64_t)value);
    memcpy(at, &bits, sizeof bits);
}

#endif
