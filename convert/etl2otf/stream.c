#include "convert/etl2otf/stream.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "common/memory.h"

bool stream_open(struct stream *stream, const char *stub, uint32_t id, size_t buffer_size,
                 OTF_FileManager *files)
{
    *stream = (struct stream){.records = OTF_WStream_open(stub, id, files)};
    if (!stream->records)
        return false;
    OTF_WStream_setBufferSizes(stream->records, (uint32_t)buffer_size);
    stream->buffer = id == DEFINITIONS_STREAM ? OTF_WStream_getDefBuffer(stream->records)
                                              : OTF_WStream_getEventBuffer(stream->records);
    return stream->buffer != NULL;
}

bool stream_flush(struct stream *stream)
{
    if (stream->buffer->pos == 0)
        return true;
    stream->size += stream->buffer->pos;
    return OTF_WBuffer_flush(stream->buffer) && fflush(stream->buffer->file->file) == 0;
}

bool stream_close(struct stream *stream)
{
    if (!stream->records)
        return true;
    char *path = NULL;
    if (stream->buffer) {
        const char *name = stream->buffer->file->filename;
        path = must_copy_text(name);
        stream->buffer->pos = 0; /* what a failure left unflushed */
        /* Else closing repeats the last stamp, unchecked; only streams of counters need that. */
        stream->buffer->process = UINT32_MAX;
    }
    errno = EIO;
    struct stat status;
    bool is_whole = OTF_WStream_close(stream->records) && path && stat(path, &status) == 0 &&
                    status.st_size == stream->size;
    free(path);
    *stream = (struct stream){0};
    return is_whole;
}

bool cannot_write(const char *directory, struct error *err)
{
    bool is_full = errno == ENOSPC || errno == EDQUOT || errno == EFBIG;
    return error_set(err, "cannot write in %s: %s; %sname another directory with -o", directory,
                     strerror(errno), is_full ? "free some space or " : "");
}
