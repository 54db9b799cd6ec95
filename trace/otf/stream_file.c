#include "trace/otf/stream_file.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "common/memory.h"
#include "common/system.h"

enum { CHUNK = 64 << 10 };

static FILE *open_nameless(void)
{
    int descriptor = open_temporary_file();
    if (descriptor < 0)
        return NULL;
    FILE *file = fdopen(descriptor, "w+");
    if (!file)
        out_of_memory();
    setvbuf(file, NULL, _IONBF, 0);
    return file;
}

static bool cannot_copy(const struct stream_file *file, struct error *err)
{
    return error_set(err, "%s: cannot unpack it in %s: %s; %s", file->path, temporary_directory(),
                     strerror(errno),
                     errno == EMFILE ? "raise the hard limit, ulimit -Hn"
                                     : "set TMPDIR to a directory with room");
}

/* Real files end on a flush, without zlib's trailer, so the input's end is never an error. */
static bool inflate_all(struct stream_file *file, FILE *packed, z_stream *stream, struct error *err)
{
    uint8_t in[CHUNK];
    uint8_t out[CHUNK];
    while ((stream->avail_in = (uInt)fread(in, 1, sizeof in, packed)) > 0) {
        stream->next_in = in;
        do {
            stream->next_out = out;
            stream->avail_out = sizeof out;
            int status = inflate(stream, Z_SYNC_FLUSH);
            if (status != Z_OK && status != Z_BUF_ERROR && status != Z_STREAM_END)
                return error_set(err,
                                 "%s: offset %ld: the compressed data is damaged; copy it again",
                                 file->path, ftell(packed) - (long)stream->avail_in);
            size_t size = sizeof out - stream->avail_out;
            if (fwrite(out, 1, size, file->copy) != size)
                return cannot_copy(file, err);
            if (status == Z_STREAM_END)
                inflateReset(stream);
        } while (stream->avail_in > 0 || stream->avail_out == 0);
    }
    return !ferror(packed) || error_set(err, "%s: cannot read: %s", file->path, strerror(errno));
}

static bool inflate_file(struct stream_file *file, FILE *packed, struct error *err)
{
    if (!(file->copy = open_nameless()))
        return cannot_copy(file, err);
    z_stream stream = {0};
    if (inflateInit(&stream) != Z_OK)
        out_of_memory();
    bool inflated = inflate_all(file, packed, &stream, err);
    inflateEnd(&stream);
    return inflated;
}

static bool has_crlf(FILE *text)
{
    char start[4096];
    ssize_t size = pread(fileno(text), start, sizeof start, 0);
    return size > 0 && memmem(start, (size_t)size, "\r\n", 2);
}

/* The library takes a carriage return for damage. */
static bool drop_returns(struct stream_file *file, FILE *text, struct error *err)
{
    FILE *plain = open_nameless();
    bool copied = plain != NULL;
    char chunk[CHUNK];
    rewind(text);
    for (size_t size; copied && (size = fread(chunk, 1, sizeof chunk, text)) > 0;) {
        size_t kept = 0;
        for (size_t i = 0; i < size; i++)
            if (chunk[i] != '\r')
                chunk[kept++] = chunk[i];
        copied = fwrite(chunk, 1, kept, plain) == kept;
    }
    copied = (copied && !ferror(text)) || cannot_copy(file, err);
    if (file->copy)
        fclose(file->copy);
    file->copy = plain;
    return copied;
}

static void measure(struct stream_file *file, FILE *text, struct remarks *remarks)
{
    struct stat status;
    char last;
    file->size = fstat(fileno(text), &status) == 0 ? status.st_size : 0;
    if (file->size > 0 && pread(fileno(text), &last, 1, file->size - 1) == 1 && last != '\n')
        remark(remarks, REMARK_CUT_SHORT, 1);
}

/* The plain file goes first, as in the library. Where neither is there, the path is the plain. */
static FILE *open_either(struct stream_file *file, bool *is_packed)
{
    char *dot = strrchr(file->path, '.');
    *dot = '\0';
    FILE *opened = fopen(file->path, "r");
    *is_packed = !opened && errno == ENOENT;
    if (*is_packed) {
        *dot = '.';
        if (!(opened = fopen(file->path, "r")) && errno == ENOENT)
            *dot = '\0';
    }
    return opened;
}

static bool hand_to_library(struct stream_file *file, OTF_FileManager *manager)
{
    char link[32];
    if (file->copy)
        snprintf(link, sizeof link, "/proc/self/fd/%d", fileno(file->copy));
    file->buffer = OTF_RBuffer_open(file->copy ? link : file->path, manager);
    return file->buffer && OTF_RBuffer_setSize(file->buffer, CHUNK);
}

bool stream_file_open(struct stream_file *file, const struct archive *archive,
                      OTF_FileManager *manager, struct stream_request request, struct error *err)
{
    *file = (struct stream_file){
        .path = must_format("%s.%" PRIx32 ".%s.z", archive->stem, request.stream, request.kind)};
    bool is_packed;
    FILE *opened = open_either(file, &is_packed);
    if (!opened)
        return (errno == ENOENT && !request.is_needed) || archive_lacks(archive, file->path, err);
    bool is_ready = !is_packed || inflate_file(file, opened, err);
    FILE *text = file->copy ? file->copy : opened;
    is_ready = is_ready && (!has_crlf(text) || drop_returns(file, text, err));
    if (is_ready)
        measure(file, file->copy ? file->copy : opened, &archive->log->remarks);
    fclose(opened);
    return is_ready && (file->size == 0 || hand_to_library(file, manager) ||
                        error_set(err, "%s: the OTF library cannot open it", file->path));
}

int64_t stream_file_offset(const struct stream_file *file)
{
    OTF_RBuffer *buffer = file->buffer;
    return (int64_t)OTF_RBuffer_getFilePos(buffer) - ((int64_t)buffer->end - buffer->pos);
}

bool stream_file_read(const struct stream_file *file, otf_read_function *read,
                      OTF_HandlerArray *handlers, uint64_t most, uint64_t *count, struct error *err)
{
    OTF_RBuffer *buffer = file->buffer;
    OTF_RStream stream = {
        .defBuffer = buffer, .eventBuffer = buffer, .markerBuffer = buffer, .recordLimit = most};
    *count = buffer ? read(&stream, handlers) : 0;
    return *count != OTF_READ_ERROR ||
           error_set(err, "%s: offset %" PRId64 "%s: the record is damaged; copy the file again",
                     file->path, stream_file_offset(file),
                     file->copy ? " of its unpacked text" : "");
}

void stream_file_close(struct stream_file *file)
{
    if (file->buffer)
        OTF_RBuffer_close(file->buffer);
    if (file->copy)
        fclose(file->copy);
    free(file->path);
    *file = (struct stream_file){0};
}
