#include "trace/clog/records.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "common/cursor.h"
#include "common/limits.h"
#include "common/memory.h"

enum {
    UNIT = 8,
    HEADER_SIZE = 24,
    MAX_RECORD_SIZE = 256,
    WINDOW_SIZE = 1 << 20,
};

static const uint8_t body_sizes[] = {
    [CLOG_RAW] = 32,
    [CLOG_MESSAGE] = 24,
    [CLOG_COLLECTIVE] = 24,
    [CLOG_COMMUNICATOR] = 16,
    [CLOG_EVENT_DEFINITION] = 24,
    [CLOG_STATE_DEFINITION] = 56,
    [CLOG_LOCATION] = 48,
    [CLOG_SHIFT] = 8,
};

static bool is_end(int32_t type)
{
    return type == CLOG_END_OF_LOG || type == CLOG_END_OF_BLOCK;
}

/* False if these HEADER_SIZE bytes can be no header. */
static bool decode_header(const uint8_t *at, struct clog_record *record)
{
    int64_t size = (int64_t)load_i32(at + 12) * UNIT;
    *record = (struct clog_record){load_f64(at), load_i32(at + 8), load_i32(at + 16), (size_t)size,
                                   at + HEADER_SIZE};
    if (is_end(record->type))
        return size == HEADER_SIZE;
    return record->type >= CLOG_RAW && record->type <= CLOG_SHIFT && record->rank >= 0 &&
           size >= HEADER_SIZE + body_sizes[record->type] && size <= MAX_RECORD_SIZE &&
           fabs(record->time) <= MOST_SECONDS;
}

void clog_walk_start(struct clog_walk *walk, const struct input_file *file)
{
    *walk = (struct clog_walk){.file = file, .window = must_allocate(WINDOW_SIZE, 1)};
}

void clog_walk_free(struct clog_walk *walk)
{
    free(walk->window);
}

/* Gives the bytes from the walk's offset on: at least `wanted`, unless the file ends before. */
static bool view(struct clog_walk *walk, int64_t wanted, struct cursor *bytes, struct error *err)
{
    int64_t left = walk->offset < walk->file->size ? walk->file->size - walk->offset : 0;
    int64_t held = walk->window_offset + (int64_t)walk->window_size - walk->offset;
    if (held < wanted && held < left) {
        held = left < WINDOW_SIZE ? left : WINDOW_SIZE;
        walk->window_offset = walk->offset;
        walk->window_size = (size_t)held;
        if (!input_file_read(walk->file, walk->offset, walk->window, walk->window_size, err))
            return false;
    }
    *bytes = cursor_over(walk->window, walk->window_size, walk->window_offset);
    bytes->at = held > 0 ? bytes->end - held : bytes->end;
    return true;
}

static bool may_begin_block(const struct input_file *file, int64_t offset)
{
    uint8_t header[HEADER_SIZE];
    struct clog_record record;
    struct error ignored;
    return offset + HEADER_SIZE > file->size ||
           (input_file_read(file, offset, header, sizeof header, &ignored) &&
            decode_header(header, &record));
}

/* The second block begins at the first header after the first block's end. A stale record may lie
 * in that gap, so the third block has to confirm the size, unless it is damaged itself. */
static int64_t find_block_size(struct cursor gap, const struct input_file *file)
{
    int64_t first = 0;
    for (struct clog_record record; cursor_left(&gap) >= HEADER_SIZE; cursor_take(&gap, UNIT)) {
        int64_t size = cursor_offset(&gap);
        if (first && size > first + MAX_RECORD_SIZE)
            break;
        if (!decode_header(gap.at, &record))
            continue;
        if (may_begin_block(file, 2 * size))
            return size;
        first = first ? first : size;
    }
    return first ? first : file->size;
}

static bool leave_block(struct clog_walk *walk, struct error *err)
{
    if (walk->block_size == 0) {
        struct cursor gap;
        if (!view(walk, WINDOW_SIZE, &gap, err))
            return false;
        walk->block_size = find_block_size(gap, walk->file);
    }
    walk->offset = (walk->offset + walk->block_size - 1) / walk->block_size * walk->block_size;
    return true;
}

bool clog_walk_next(struct clog_walk *walk, struct clog_record *record, struct error *err)
{
    struct cursor bytes;
    if (!view(walk, MAX_RECORD_SIZE, &bytes, err))
        return false;
    bool has_header = cursor_left(&bytes) >= HEADER_SIZE;
    if (has_header && !decode_header(bytes.at, record))
        return error_at(err, walk->offset,
                        "damaged CLOG record (type %" PRId32 ", rank %" PRId32
                        "); what precedes it converts if cut off with head -c %" PRId64,
                        record->type, record->rank, walk->offset);
    if (!has_header || record->size > cursor_left(&bytes)) {
        walk->is_cut = true;
        *record = (struct clog_record){.type = CLOG_END_OF_LOG};
        return true;
    }
    walk->offset += (int64_t)record->size;
    return record->type != CLOG_END_OF_BLOCK || leave_block(walk, err);
}
