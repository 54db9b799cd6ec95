/* One file of an OTF archive, with every write checked. The library ignores what fclose says, so
 * left to itself it loses the end of a file on a full disk and reports success. */
#ifndef CONVERT_ETL2OTF_STREAM_H
#define CONVERT_ETL2OTF_STREAM_H

#include <otf.h>

#include "common/error.h"

enum { DEFINITIONS_STREAM = 0, LONGEST_EVENT_RECORD = 256 };

struct stream {
    OTF_WStream *records;
    OTF_WBuffer *buffer;
    int64_t size; /* of what has left the buffer */
};

/* These three leave the cause of a failure in errno. It must be closed, even after a failure. */
bool stream_open(struct stream *stream, const char *stub, uint32_t id, size_t buffer_size,
                 OTF_FileManager *files);
bool stream_flush(struct stream *stream);

/* Whether all that was flushed is in the file. */
bool stream_close(struct stream *stream);

/* Comes before each record, so that the library never flushes by itself. */
static inline bool stream_make_room(struct stream *stream, size_t size)
{
    return stream->buffer->pos + size < stream->buffer->size || stream_flush(stream);
}

/* Words errno as an error. Always false. */
bool cannot_write(const char *directory, struct error *err);

#endif
