#include "trace/clog2/stream.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "common/bounds.h"

enum { ALL_WINDOWS_SIZE = 16 << 20, SMALLEST_WINDOW = 4096, SHARE_OF_DESCRIPTORS = 4 };

/* The heap */

static bool comes_before(struct clog2_turn a, struct clog2_turn b)
{
    return a.time < b.time || (a.time == b.time && a.source < b.source);
}

static void sift_down(struct clog2_stream *stream, size_t at, struct clog2_turn turn)
{
    struct clog2_turn *heap = stream->heap;
    for (size_t child; (child = 2 * at + 1) < stream->heap_count; at = child) {
        if (child + 1 < stream->heap_count && comes_before(heap[child + 1], heap[child]))
            child++;
        if (!comes_before(heap[child], turn))
            break;
        heap[at] = heap[child];
    }
    heap[at] = turn;
}

/* Gives the earliest waiting record, and puts `turn` into the heap in its stead. */
static void take_earliest(struct clog2_stream *stream, struct clog2_turn turn,
                          struct clog2_record *record)
{
    stream->current = stream->heap[0].source;
    *record = stream->current->waiting;
    sift_down(stream, 0, turn);
    stream->earliest_waiting = stream->heap_count > 0 ? stream->heap[0].time : INFINITY;
}

void clog2_stream_change_file(struct clog2_stream *stream, struct clog2_record *record)
{
    stream->current->waiting = *record;
    take_earliest(stream, (struct clog2_turn){record->time, stream->current}, record);
}

static void count_cut(struct clog2_stream *stream, const char *path)
{
    stream->cut_count++;
    if (!stream->first_cut)
        stream->first_cut = path;
}

static bool note_end(struct clog2_stream *stream, const struct clog2_reader *reader)
{
    if (reader->state == CLOG2_CUT) {
        count_cut(stream, reader->part ? NULL : reader->path);
        stream->cut_part_count += reader->part != NULL;
    }
    stream->failed = reader->state == CLOG2_FAILED;
    return !stream->failed;
}

bool clog2_stream_leave_file(struct clog2_stream *stream, struct clog2_record *record)
{
    if (stream->has_ended)
        return false;
    stream->has_ended = !note_end(stream, &stream->current->reader) || stream->heap_count == 0;
    if (stream->has_ended)
        return false;
    take_earliest(stream, stream->heap[--stream->heap_count], record);
    return true;
}

/* Opening */

static size_t window_size_for(size_t file_count, size_t largest)
{
    size_t share = ALL_WINDOWS_SIZE / file_count;
    if (share < SMALLEST_WINDOW)
        share = SMALLEST_WINDOW;
    return share < largest ? share : largest;
}

static rlim_t descriptors_to_use(void)
{
    struct rlimit limit;
    return getrlimit(RLIMIT_NOFILE, &limit) == 0 ? limit.rlim_cur / SHARE_OF_DESCRIPTORS : 1;
}

/* A process that is killed before its first write leaves an empty file. */
static bool is_empty(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size == 0;
}

/* `parts` may be NULL. */
static bool open_sources(struct clog2_stream *stream, const char *const *paths,
                         const struct clog2_snapshot *parts, size_t count, size_t largest_window,
                         struct error *err)
{
    size_t window_size = window_size_for(count, largest_window);
    rlim_t descriptors = descriptors_to_use();
    for (size_t i = 0; i < count; i++) {
        bool is_only_hope = i + 1 == count && stream->source_count == 0;
        const struct clog2_snapshot *part = parts && parts[i].is_begun ? &parts[i] : NULL;
        if (!part && !is_only_hope && is_empty(paths[i])) {
            count_cut(stream, paths[i]);
            continue;
        }
        struct clog2_reader *reader = &stream->sources[stream->source_count++].reader;
        if (part ? !clog2_reader_open_part(reader, part, window_size, err)
                 : !clog2_reader_open_sparing(reader, paths[i], window_size, i < descriptors, err))
            return false;
    }
    return true;
}

static bool check_distinct(const char *const *paths, size_t count, struct error *err)
{
    struct key_table seen = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        struct stat status;
        if (stat(paths[i], &status) != 0)
            continue;
        struct key key = {.a = status.st_dev, .b = status.st_ino};
        uint32_t earlier = key_table_find(&seen, key);
        if (earlier != KEY_ABSENT)
            ok = error_set(err, "%s: is the same file as %s; name each log once", paths[i],
                           paths[earlier]);
        else if (!key_table_put(&seen, key, (uint32_t)i))
            ok = error_set(err, "%s: out of memory", paths[i]);
    }
    key_table_free(&seen);
    return ok;
}

static void widen(struct clog2_preamble *all, const struct clog2_preamble *one)
{
    all->block_size = max_int(all->block_size, one->block_size);
    all->world_size = max_int(all->world_size, one->world_size);
    all->thread_count = max_int(all->thread_count, one->thread_count);
    all->known_state_count = max_int(all->known_state_count, one->known_state_count);
    all->user_state_count = max_int(all->user_state_count, one->user_state_count);
    all->known_solo_count = max_int(all->known_solo_count, one->known_solo_count);
    all->user_solo_count = max_int(all->user_solo_count, one->user_solo_count);
}

static bool unite_sources(struct clog2_stream *stream, struct error *err)
{
    for (size_t i = 0; i < stream->source_count; i++) {
        struct clog2_reader *reader = &stream->sources[i].reader;
        widen(&stream->preamble, &reader->preamble);
        if (!clog2_reader_unify(reader, &stream->united, err))
            return false;
    }
    return true;
}

/* The first source is the current one, and each of the others waits with its first record. */
static bool fill_heap(struct clog2_stream *stream, struct error *err)
{
    for (size_t i = 1; i < stream->source_count; i++) {
        struct clog2_source *source = &stream->sources[i];
        if (clog2_reader_next(&source->reader, &source->waiting, err))
            stream->heap[stream->heap_count++] = (struct clog2_turn){source->waiting.time, source};
        else if (!note_end(stream, &source->reader))
            return false;
    }
    for (size_t at = stream->heap_count / 2; at-- > 0;)
        sift_down(stream, at, stream->heap[at]);
    stream->earliest_waiting = stream->heap_count > 0 ? stream->heap[0].time : INFINITY;
    return true;
}

static bool open_stream(struct clog2_stream *stream, const char *const *paths,
                        const struct clog2_snapshot *parts, size_t path_count,
                        size_t largest_window, struct error *err)
{
    *stream = (struct clog2_stream){0};
    if (path_count == 0)
        return error_set(err, "no log is named");
    stream->current = stream->sources = calloc(path_count, sizeof *stream->sources);
    stream->heap = calloc(path_count, sizeof *stream->heap);
    if (!stream->sources || !stream->heap)
        return error_set(err, "%s: out of memory", paths[0]);
    if (!check_distinct(paths, path_count, err) ||
        !open_sources(stream, paths, parts, path_count, largest_window, err))
        return false;
    stream->preamble = stream->current->reader.preamble;
    stream->preamble.is_finalized = true;
    return (stream->source_count == 1 || unite_sources(stream, err)) && fill_heap(stream, err);
}

bool clog2_stream_open(struct clog2_stream *stream, const char *const *paths, size_t path_count,
                       struct error *err)
{
    return open_stream(stream, paths, NULL, path_count, CLOG2_WINDOW_SIZE, err);
}

bool clog2_stream_open_sparing(struct clog2_stream *stream, const char *const *paths,
                               size_t path_count, size_t window_size, struct error *err)
{
    return open_stream(stream, paths, NULL, path_count, window_size, err);
}

bool clog2_stream_open_inputs(struct clog2_stream *stream, const struct clog2_inputs *inputs,
                              struct error *err)
{
    return open_stream(stream, (const char *const *)inputs->paths, inputs->parts, inputs->count,
                       CLOG2_WINDOW_SIZE, err);
}

bool clog2_stream_rewind(struct clog2_stream *stream, struct error *err)
{
    for (size_t i = 0; i < stream->source_count; i++)
        clog2_reader_rewind(&stream->sources[i].reader);
    stream->current = stream->sources;
    stream->heap_count = stream->cut_count = stream->cut_part_count = 0;
    stream->first_cut = NULL;
    stream->failed = stream->has_ended = false;
    return fill_heap(stream, err);
}

void clog2_stream_close(struct clog2_stream *stream)
{
    for (size_t i = 0; i < stream->source_count; i++)
        clog2_reader_close(&stream->sources[i].reader);
    free(stream->sources);
    free(stream->heap);
    clog2_comms_free(&stream->united);
    *stream = (struct clog2_stream){0};
}

const struct clog2_comms *clog2_stream_comms(const struct clog2_stream *stream)
{
    return stream->source_count == 1 ? &stream->sources[0].reader.comms : &stream->united;
}

double clog2_stream_progress(const struct clog2_stream *stream)
{
    double done = 0;
    double all = 0;
    for (size_t i = 0; i < stream->source_count; i++) {
        const struct clog2_reader *reader = &stream->sources[i].reader;
        int64_t size = reader->file.size;
        done += (double)(reader->state == CLOG2_READING ? clog2_reader_offset(reader) : size);
        all += (double)size;
    }
    return done < all ? done / all : 1;
}

int64_t clog2_stream_record_bytes(const struct clog2_stream *stream)
{
    int64_t bytes = 0;
    for (size_t i = 0; i < stream->source_count; i++)
        bytes += clog2_reader_record_bytes(&stream->sources[i].reader);
    return bytes;
}
