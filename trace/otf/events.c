#include "trace/otf/events.h"

#include "common/archive_files.h"
#include "common/memory.h"
#include "trace/otf/reader.h"

enum { MOST_OPEN_FILES = 256 };

static bool refill(struct source *source, struct error *err)
{
    struct otf_stream *stream = (struct otf_stream *)source;
    struct otf_reader *reader = stream->reader;
    uint64_t count;
    reader->current = stream;
    if (!stream_file_read(&stream->file, OTF_RStream_readEvents, reader->handlers,
                          RECORDS_PER_REFILL, &count, err))
        return false;
    source->has_ended = count == 0;
    int64_t offset = source->has_ended ? stream->file.size : stream_file_offset(&stream->file);
    reader->archive.log->record_bytes += offset - stream->bytes_read;
    stream->bytes_read = offset;
    return true;
}

/* They are in files of their own, and are read only to be counted. */
static bool count_markers(struct otf_reader *reader, uint32_t stream, struct error *err)
{
    struct stream_file file;
    uint64_t count;
    bool read = stream_file_open(&file, &reader->archive, reader->manager,
                                 (struct stream_request){stream, "marker", false}, err) &&
                stream_file_read(&file, OTF_RStream_readMarker, reader->handlers,
                                 OTF_READ_MAXRECORDS, &count, err);
    stream_file_close(&file);
    return read;
}

static bool open_streams(struct otf_reader *reader, struct error *err)
{
    size_t count = OTF_MasterControl_getCount(reader->index);
    reader->streams = must_allocate(count, sizeof *reader->streams);
    while (reader->stream_count < count) {
        uint32_t place = (uint32_t)reader->stream_count++;
        struct otf_stream *stream = &reader->streams[place];
        stream->reader = reader;
        stream->id = OTF_MasterControl_getEntryByIndex(reader->index, place)->argument;
        if (!stream_file_open(&stream->file, &reader->archive, reader->manager,
                              (struct stream_request){stream->id, "events", true}, err) ||
            !count_markers(reader, stream->id, err))
            return false;
        reader->total_bytes += stream->file.size;
        merger_add(&reader->archive.merger, &stream->source);
    }
    return count_markers(reader, 0, err);
}

static bool open_log(struct event_log *log, const char *const *paths, size_t path_count,
                     struct error *err)
{
    struct otf_reader *reader = log->reader = must_allocate(1, sizeof *reader);
    if (!archive_init(&reader->archive, log, paths, path_count, ".otf", err))
        return false;
    reader->archive.merger.refill = refill;
    if (!(reader->manager = OTF_FileManager_open(MOST_OPEN_FILES)) ||
        !(reader->index = OTF_MasterControl_new(reader->manager)) ||
        !(reader->handlers = OTF_HandlerArray_open()))
        out_of_memory();
    if (!OTF_MasterControl_read(reader->index, reader->archive.stem))
        return error_set(err, "%s: its list of streams is damaged; copy it again", paths[0]);
    otf_handle_events(reader);
    return otf_read_definitions(reader, err) && open_streams(reader, err);
}

static bool read_events(struct event_log *log, struct event *events, size_t room, size_t *count,
                        struct error *err)
{
    struct otf_reader *reader = log->reader;
    bool read = merger_read(&reader->archive.merger, events, room, count, err);
    if (reader->total_bytes > 0)
        log->progress = (double)log->record_bytes / (double)reader->total_bytes;
    return read;
}

static void close_log(struct event_log *log)
{
    struct otf_reader *reader = log->reader;
    archive_free(&reader->archive);
    for (size_t i = 0; i < reader->stream_count; i++)
        stream_file_close(&reader->streams[i].file);
    free(reader->streams);
    if (reader->manager) {
        OTF_HandlerArray_close(reader->handlers);
        OTF_MasterControl_close(reader->index);
        OTF_FileManager_close(reader->manager);
    }
    free(reader);
}

const struct log_format otf_format = {"OTF",       is_otf_anchor, open_log,
                                      read_events, close_log,     &otf_splitter};
