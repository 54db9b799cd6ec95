/* Cuts an OTF archive into slabs of equal time. Lines and categories are numbered as they are met,
 * so a slab's reader must read all before it. */
#include <stdlib.h>
#include <string.h>

#include "common/input_file.h"
#include "trace/otf/reader.h"

enum { SAMPLE_SIZE = 4096, DRAWABLE_BYTES_A_BYTE = 2 };

/* A time stamp is a line of nothing but hexadecimal digits. 0 if the sample has none. */
static uint64_t last_ticks_in(const struct input_file *file)
{
    char text[SAMPLE_SIZE + 1] = "";
    int64_t offset = file->size > SAMPLE_SIZE ? file->size - SAMPLE_SIZE : 0;
    if (!input_file_read(file, offset, text, (size_t)(file->size - offset), &(struct error){""}))
        return 0;
    uint64_t ticks = 0;
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
        if ((line > text || offset == 0) && line < end &&
            line + strspn(line, "0123456789abcdef") == end)
            ticks = strtoull(line, NULL, 16);
    return ticks;
}

static uint64_t last_ticks_of(const struct stream_file *stream)
{
    if (stream->copy)
        return last_ticks_in(&(struct input_file){fileno(stream->copy), stream->size});
    struct input_file file;
    if (!input_file_open(&file, stream->path, &(struct error){""}))
        return 0;
    uint64_t ticks = last_ticks_in(&file);
    input_file_close(&file);
    return ticks;
}

static struct log_extent measure(struct event_log *log, size_t slab_count)
{
    (void)slab_count;
    const struct otf_reader *reader = log->reader;
    return (struct log_extent){DRAWABLE_BYTES_A_BYTE * reader->total_bytes,
                               (int64_t)reader->archive.places.thread_count, false};
}

static bool cut(struct event_log *log, const double *shares, struct log_cut *cuts, size_t count)
{
    struct otf_reader *reader = log->reader;
    struct merger *merger = &reader->archive.merger;
    /* Reading no event finds the origin. */
    if (!merger_read(merger, NULL, 0, &(size_t){0}, &(struct error){""}))
        return false;
    uint64_t last = merger->origin;
    for (size_t i = 0; i < reader->stream_count; i++) {
        uint64_t ticks = last_ticks_of(&reader->streams[i].file);
        last = ticks > last ? ticks : last;
    }
    return archive_cut(&reader->archive, last - merger->origin, shares, cuts, count);
}

const struct log_splitter otf_splitter = {.measure = measure, .cut = cut};
