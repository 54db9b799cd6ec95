#include "slog2/write/spool.h"

#include <stdlib.h>

#include "common/input_file.h"
#include "common/store.h"

/* Small enough to be still in the processor's cache when the kernel copies it. */
enum { BUFFER_SIZE = 128 << 10 };

bool spool_open(struct spool *spool, struct error *err)
{
    return spool->file.path || output_file_open(&spool->file, spool->path, err);
}

void spool_close(struct spool *spool)
{
    output_file_close(&spool->file);
    free(spool->buffer.data);
    *spool = (struct spool){.path = spool->path};
}

bool spool_flush(struct spool *spool, struct error *err)
{
    struct bytes *buffer = &spool->buffer;
    if (buffer->size > 0 &&
        (!spool_open(spool, err) ||
         !output_file_write(&spool->file, spool->flushed, buffer->data, buffer->size, err)))
        return false;
    spool->flushed += (int64_t)buffer->size;
    buffer->size = 0;
    return true;
}

bool spool_make_room(struct spool *spool, size_t size, struct error *err)
{
    size_t wanted = size > BUFFER_SIZE ? size : BUFFER_SIZE;
    return spool_flush(spool, err) &&
           (array_reserve(spool->buffer.data, spool->buffer.room, wanted) || error_no_memory(err));
}

bool spool_append(struct spool *spool, const void *bytes, size_t size, struct error *err)
{
    for (const uint8_t *from = bytes; size > 0;) {
        size_t piece = size < BUFFER_SIZE ? size : BUFFER_SIZE;
        uint8_t *to = spool_extend(spool, piece, err);
        if (!to)
            return false;
        store_bytes(to, from, piece);
        from += piece;
        size -= piece;
    }
    return true;
}

bool spool_read(struct spool *spool, int64_t offset, void *bytes, size_t size, struct error *err)
{
    if (offset >= spool->flushed) {
        store_bytes(bytes, spool->buffer.data + (offset - spool->flushed), size);
        return true;
    }
    return (offset + (int64_t)size <= spool->flushed || spool_flush(spool, err)) &&
           input_file_read(&(struct input_file){spool->file.descriptor, spool->flushed}, offset,
                           bytes, size, err);
}
