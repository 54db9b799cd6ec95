#include "trace/otf2/events.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/archive_files.h"
#include "common/bounds.h"
#include "common/memory.h"
#include "trace/otf2/anchor.h"
#include "trace/otf2/reader.h"

struct path {
    char text[PATH_MAX];
};

/* Without this, the library prints its errors. */
static OTF2_ErrorCode note_error(void *context, const char *file, uint64_t line,
                                 const char *function, OTF2_ErrorCode code, const char *format,
                                 va_list arguments)
{
    (void)file, (void)line, (void)function, (void)format, (void)arguments;
    struct otf2_reader *reader = context;
    if (reader->first_error == OTF2_SUCCESS && code > OTF2_SUCCESS)
        reader->first_error = code;
    return code;
}

/* Nothing in a sound file makes the library ask for more than a few times the largest chunk. */
static bool has_memory_to_spare(void)
{
    void *volatile room = malloc(8 * OTF2_CHUNK_SIZE_MAX);
    bool has = room != NULL;
    free(room);
    return has;
}

static bool unreadable(const struct otf2_reader *reader, const char *path, struct error *err)
{
    OTF2_ErrorCode code = reader->first_error ? reader->first_error : OTF2_ERROR_INVALID_DATA;
    bool lacks_memory = code == OTF2_ERROR_MEM_ALLOC_FAILED || code == OTF2_ERROR_MEM_FAULT;
    if (lacks_memory && !has_memory_to_spare())
        out_of_memory();
    if (lacks_memory)
        return error_set(err, "%s: is damaged: a count in it is far too large; copy it again",
                         path);
    return error_set(err, "%s: is damaged (OTF2 " OTF2_VERSION " says: %s); copy it again", path,
                     OTF2_Error_GetDescription(code));
}

static struct path path_of(const struct otf2_location *location, const char *suffix)
{
    const struct archive *archive = &location->reader->archive;
    struct path path;
    snprintf(path.text, sizeof path.text, "%s/%" PRIu64 ".%s", archive->stem,
             archive->places.threads[location->thread].id, suffix);
    return path;
}

static bool is_absent(const char *path)
{
    return access(path, F_OK) != 0 && errno == ENOENT;
}

/* Past the end of a file that was cut short, the library would parse whatever its buffer holds. */
static bool check_whole(struct otf2_reader *reader, const char *path, struct error *err)
{
    static const uint8_t end_marks[] = {2, 1};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return archive_lacks(&reader->archive, path, err);
    /* A tool that took the file for text may have added a newline. */
    uint8_t end[sizeof end_marks + 1];
    off_t size = lseek(descriptor, 0, SEEK_END);
    bool is_whole = pread(descriptor, end, sizeof end, size - (off_t)sizeof end) == sizeof end &&
                    memcmp(end + (end[sizeof end_marks] != '\n'), end_marks, sizeof end_marks) == 0;
    close(descriptor);
    reader->archive.log->record_bytes += size;
    return is_whole ||
           error_set(err,
                     "%s: offset %" PRId64
                     ": the file is cut short; copy it again, or let the recorder finish",
                     path, (int64_t)size);
}

static bool refill(struct source *source, struct error *err)
{
    struct otf2_location *location = (struct otf2_location *)source;
    struct otf2_reader *reader = location->reader;
    uint64_t count = 0;
    reader->first_error = OTF2_SUCCESS;
    if (OTF2_Reader_ReadLocalEvents(reader->library, location->events, RECORDS_PER_REFILL,
                                    &count) != OTF2_SUCCESS)
        return unreadable(reader, path_of(location, "evt").text, err);
    source->has_ended = count < RECORDS_PER_REFILL;
    return true;
}

/* They hold the location's own numbering and its clock's offsets, which the library then applies.
 * An archive that needs neither may have none. */
static bool read_local_definitions(struct otf2_location *location, uint64_t id, struct error *err)
{
    struct otf2_reader *reader = location->reader;
    struct path path = path_of(location, "def");
    if (is_absent(path.text)) {
        remark(&reader->archive.log->remarks, "Locations without a file of definitions", 1);
        return true;
    }
    if (!check_whole(reader, path.text, err))
        return false;
    uint64_t count;
    OTF2_DefReader *definitions = OTF2_Reader_GetDefReader(reader->library, id);
    bool read = definitions && OTF2_Reader_ReadAllLocalDefinitions(reader->library, definitions,
                                                                   &count) == OTF2_SUCCESS;
    if (definitions)
        OTF2_Reader_CloseDefReader(reader->library, definitions);
    return read || unreadable(reader, path.text, err);
}

static bool open_location(struct otf2_location *location, const OTF2_EvtReaderCallbacks *callbacks,
                          struct error *err)
{
    struct otf2_reader *reader = location->reader;
    struct archive *archive = &reader->archive;
    uint64_t id = archive->places.threads[location->thread].id;
    struct path path = path_of(location, "evt");
    if (key_table_find(&reader->silent, (struct key){.a = id}) != KEY_ABSENT &&
        is_absent(path.text))
        return true;
    reader->first_error = OTF2_SUCCESS;
    if (!check_whole(reader, path.text, err) || !read_local_definitions(location, id, err))
        return false;
    if (!(location->events = OTF2_Reader_GetEvtReader(reader->library, id)) ||
        OTF2_Reader_RegisterEvtCallbacks(reader->library, location->events, callbacks, location))
        return unreadable(reader, path.text, err);
    merger_add(&archive->merger, &location->source);
    return true;
}

static bool open_locations(struct otf2_reader *reader, struct error *err)
{
    const struct places *places = &reader->archive.places;
    reader->locations = must_allocate(places->thread_count, sizeof *reader->locations);
    for (size_t i = 0; i < places->thread_count; i++)
        OTF2_Reader_SelectLocation(reader->library, places->threads[i].id);
    if (OTF2_Reader_OpenDefFiles(reader->library) || OTF2_Reader_OpenEvtFiles(reader->library))
        return unreadable(reader, reader->archive.anchor, err);
    OTF2_EvtReaderCallbacks *callbacks = OTF2_EvtReaderCallbacks_New();
    if (!callbacks)
        out_of_memory();
    otf2_handle_events(callbacks);
    otf2_count_skipped(callbacks);
    bool opened = true;
    for (uint32_t i = 0; opened && i < places->thread_count; i++) {
        reader->locations[i] = (struct otf2_location){.reader = reader, .thread = i};
        opened = open_location(&reader->locations[i], callbacks, err);
    }
    OTF2_EvtReaderCallbacks_Delete(callbacks);
    return opened;
}

static bool open_anchor(struct otf2_reader *reader, struct error *err)
{
    const char *anchor = reader->archive.anchor;
    OTF2_FileSubstrate substrate;
    if (!otf2_check_anchor(anchor, err))
        return false;
    if (!(reader->library = OTF2_Reader_Open(anchor)) ||
        OTF2_Reader_GetFileSubstrate(reader->library, &substrate))
        return unreadable(reader, anchor, err);
    if (substrate != OTF2_SUBSTRATE_POSIX)
        return error_set(err,
                         "%s: its events are not in a file for each location, as with SIONlib; "
                         "record it with plain files",
                         anchor);
    return !OTF2_Reader_SetSerialCollectiveCallbacks(reader->library) ||
           unreadable(reader, anchor, err);
}

static bool open_log(struct event_log *log, const char *const *paths, size_t path_count,
                     struct error *err)
{
    struct otf2_reader *reader = log->reader = must_allocate(1, sizeof *reader);
    OTF2_Error_RegisterCallback(note_error, reader);
    if (!archive_init(&reader->archive, log, paths, path_count, ".otf2", err) ||
        !open_anchor(reader, err))
        return false;
    reader->archive.merger.refill = refill;
    struct path path;
    snprintf(path.text, sizeof path.text, "%s.def", reader->archive.stem);
    if (!check_whole(reader, path.text, err))
        return false;
    if (!otf2_read_definitions(reader))
        return unreadable(reader, path.text, err);
    if (reader->archive.merger.ticks_per_second == 0)
        return error_set(err, "%s: does not say how fast the clock ticks; did the recorder finish?",
                         path.text);
    return open_locations(reader, err);
}

static bool read_events(struct event_log *log, struct event *events, size_t room, size_t *count,
                        struct error *err)
{
    struct otf2_reader *reader = log->reader;
    struct merger *merger = &reader->archive.merger;
    if (!merger_read(merger, events, room, count, err))
        return false;
    double seconds = (double)reader->length / (double)merger->ticks_per_second;
    if (*count > 0 && seconds > 0)
        log->progress = min_double(1, max_double(0, events[*count - 1].time / seconds));
    return true;
}

static void close_log(struct event_log *log)
{
    struct otf2_reader *reader = log->reader;
    if (reader->library)
        OTF2_Reader_Close(reader->library);
    OTF2_Error_RegisterCallback(NULL, NULL);
    archive_free(&reader->archive);
    key_table_free(&reader->silent);
    free(reader->locations);
    free(reader);
}

static struct log_extent measure(struct event_log *log, size_t slab_count)
{
    enum { DRAWABLE_BYTES_A_BYTE = 3 };
    (void)slab_count;
    const struct otf2_reader *reader = log->reader;
    return (struct log_extent){DRAWABLE_BYTES_A_BYTE * log->record_bytes,
                               (int64_t)reader->archive.places.thread_count, false};
}

static bool cut(struct event_log *log, const double *shares, struct log_cut *cuts, size_t count)
{
    const struct otf2_reader *reader = log->reader;
    return archive_cut(&reader->archive, reader->length, shares, cuts, count);
}

/* Lines and categories are numbered as they are met, so a slab's reader must read all before it. */
static const struct log_splitter splitter = {.measure = measure, .cut = cut};

const struct log_format otf2_format = {"OTF2",      is_otf2_anchor, open_log,
                                       read_events, close_log,      &splitter};
