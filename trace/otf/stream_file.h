/* One file of an OTF stream, read through the library, which reads no events from the compressed
 * files that VampirTrace writes. Those are inflated into a file without a name, which nothing can
 * leave behind. */
#ifndef TRACE_OTF_STREAM_FILE_H
#define TRACE_OTF_STREAM_FILE_H

#include <otf.h>

#include "trace/archive/archive.h"

struct stream_file {
    char *path;
    OTF_RBuffer *buffer; /* NULL if the file is empty, or absent and not needed */
    FILE *copy;          /* what the library reads instead, if it was compressed or had CRLF */
    int64_t size;        /* of what the library reads */
};

struct stream_request {
    uint32_t stream;
    const char *kind; /* such as "events" */
    bool is_needed;
};

/* It must be closed, even after a failure. */
bool stream_file_open(struct stream_file *file, const struct archive *archive,
                      OTF_FileManager *manager, struct stream_request request, struct error *err);
void stream_file_close(struct stream_file *file);

typedef uint64_t otf_read_function(OTF_RStream *stream, OTF_HandlerArray *handlers);

/* Gives up to `most` records of an open file to the handlers, by one of the library's
 * OTF_RStream_read functions. */
bool stream_file_read(const struct stream_file *file, otf_read_function *read,
                      OTF_HandlerArray *handlers, uint64_t most, uint64_t *count,
                      struct error *err);

/* How far the library has parsed, which is less than it has read. */
int64_t stream_file_offset(const struct stream_file *file);

#endif
