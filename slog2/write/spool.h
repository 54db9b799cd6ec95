/* Bytes appended through a buffer to a draft file: the output itself, or scratch space beside it.
 */
#ifndef SLOG2_WRITE_SPOOL_H
#define SLOG2_WRITE_SPOOL_H

#include "common/output_file.h"
#include "slog2/write/bytes.h"

/* Start from {.path = ...}. The file is made when it is first needed. */
struct spool {
    const char *path;
    struct output_file file;
    struct bytes buffer;
    int64_t flushed; /* the offset of the buffer */
};

bool spool_open(struct spool *spool, struct error *err);
void spool_close(struct spool *spool);

bool spool_flush(struct spool *spool, struct error *err);
bool spool_make_room(struct spool *spool, size_t size, struct error *err);

/* Appends `size` bytes, more than none, for the caller to fill. NULL on failure. */
static inline uint8_t *spool_extend(struct spool *spool, size_t size, struct error *err)
{
    struct bytes *buffer = &spool->buffer;
    if (size > buffer->room - buffer->size && !spool_make_room(spool, size, err))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

bool spool_append(struct spool *spool, const void *bytes, size_t size, struct error *err);

bool spool_read(struct spool *spool, int64_t offset, void *bytes, size_t size, struct error *err);

static inline int64_t spool_offset(const struct spool *spool)
{
    return spool->flushed + (int64_t)spool->buffer.size;
}

#endif
