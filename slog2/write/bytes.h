/* A growing run of bytes. */
#ifndef SLOG2_WRITE_BYTES_H
#define SLOG2_WRITE_BYTES_H

#include <stdint.h>

#include "common/error.h"
#include "common/memory.h"

/* Starts zeroed; the caller frees `data`. */
struct bytes {
    uint8_t *data;
    size_t size, room;
};

/* Adds `size` bytes, more than none, for the caller to fill. NULL if memory runs out. */
static inline uint8_t *bytes_extend(struct bytes *bytes, size_t size)
{
    if (!array_reserve(bytes->data, bytes->room, bytes->size + size))
        return NULL;
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

#define error_no_memory(err) error_set(err, "out of memory")

#endif
