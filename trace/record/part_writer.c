#include "trace/record/part_writer.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/bounds.h"
#include "trace/clog2/part.h"
#include "trace/record/session.h"

#define NOTICEABLE_MOVE 100e-6

static int64_t next_offset(const struct part_writer *part)
{
    const struct mapped_file *file = &part->file;
    return part->at ? file->window_start + (part->at - file->window) : part->unmapped_at;
}

static void measure_room(struct part_writer *part)
{
    int64_t window_end = part->file.window_start + (int64_t)part->file.window_size;
    int64_t end = window_end < part->block_end ? window_end : part->block_end;
    part->room = (size_t)(end - next_offset(part)) - CLOG2_HEADER_SIZE;
}

static void end_block(struct part_writer *part)
{
    part_commit(part, CLOG2_END_OF_BLOCK, recorder_world(), part->time);
    part->block_end += session.preamble.block_size;
}

/* A block ends only when the next exists, so there is always room to end the log. */
static int move(struct part_writer *part, size_t size)
{
    struct mapped_file *file = &part->file;
    int64_t offset = next_offset(part);
    size += CLOG2_HEADER_SIZE;
    bool leaves_block = offset + (int64_t)size > part->block_end;
    if (leaves_block)
        offset = part->block_end;
    bool leaves_window = offset + (int64_t)size > file->window_start + (int64_t)file->window_size;
    int cause = leaves_window ? mapped_file_reserve(file, offset, size) : 0;
    if (cause)
        return cause;
    if (leaves_block)
        end_block(part);
    part->at = NULL;
    part->unmapped_at = offset;
    cause = leaves_window ? mapped_file_map(file, offset, size) : 0;
    if (cause)
        return cause;
    part->at = file->window + (offset - file->window_start);
    measure_room(part);
    return 0;
}

bool part_move_on(struct part_writer *part, size_t size)
{
    if (session.has_failed)
        return false;
    struct shield shield = shield_raise();
    double start = recorder_now();
    int cause = move(part, size);
    double end = recorder_now();
    if (cause) {
        part->room = 0;
        session_fail(part->file.path, cause);
    } else if (session.logs_overhead && end - start >= NOTICEABLE_MOVE) {
        if (part->move_end == 0)
            part->move_start = start;
        part->move_end = end;
    }
    shield_lower(shield);
    return cause == 0;
}

bool part_add(struct part_writer *part, const struct log_comm *comm,
              const struct clog2_record *record)
{
    size_t size = clog2_record_size(record->type);
    if (!part_make_room(part, size))
        return false;
    uint8_t bytes[CLOG2_LARGEST_RECORD];
    clog2_encode(bytes, record);
    memcpy(part_body(part), bytes + CLOG2_HEADER_SIZE, size - CLOG2_HEADER_SIZE);
    part_commit(part, record->type, comm, part->time);
    return true;
}

void part_take_back(struct part_writer *part, uint8_t *first)
{
    size_t size = (size_t)(part->at - first);
    part->time = clog2_load_f64(first, true);
    __atomic_store_n((uint32_t *)(void *)(first + CLOG2_TYPE_AT), 0, __ATOMIC_RELAXED);
    atomic_thread_fence(memory_order_release);
    memset(first, 0, size);
    part->at = first;
    part->room += size;
}

/* Opening and closing */

static int write_preamble(struct part_writer *part, int64_t table_offset)
{
    struct clog2_preamble preamble = session.preamble;
    preamble.thread_count = part->thread + 1;
    preamble.table_offset = table_offset;
    uint8_t bytes[CLOG2_PREAMBLE_SIZE];
    clog2_preamble_encode(&preamble, bytes);
    return mapped_file_write(&part->file, 0, bytes, sizeof bytes);
}

static int create(struct part_writer *part, char *path)
{
    int cause = mapped_file_create(&part->file, path);
    if (cause == 0)
        cause = write_preamble(part, 0);
    if (cause == 0)
        cause = move(part, CLOG2_LARGEST_RECORD);
    if (cause) {
        mapped_file_close(&part->file, 0);
        unlink(path);
    }
    return cause;
}

bool part_open(struct part_writer *part, int32_t thread)
{
    *part = (struct part_writer){
        .time = min_double(recorder_now(), 0),
        .thread = thread,
        .block_end = (int64_t)CLOG2_PREAMBLE_SIZE + session.preamble.block_size,
        .unmapped_at = CLOG2_PREAMBLE_SIZE,
    };
    char name[PATH_MAX];
    bool fits = clog2_part_path(name, sizeof name, session.directory, session.world_rank, thread);
    char *path = strdup(name);
    int cause = path ? ENAMETOOLONG : ENOMEM;
    if (path && fits)
        cause = create(part, path);
    if (cause) {
        session_fail(name, cause);
        free(path);
    }
    return cause == 0;
}

/* Without its table a part has still all its records, so a failure here is no fault. */
void part_close(struct part_writer *part, const uint8_t *table, size_t table_size)
{
    int64_t end = next_offset(part) + CLOG2_HEADER_SIZE;
    if (part->at)
        part_commit(part, CLOG2_END_OF_LOG, recorder_world(), part->time);
    part->at = NULL;
    part->room = 0;
    mapped_file_unmap(&part->file);
    if (table && mapped_file_write(&part->file, part->block_end, table, table_size) == 0 &&
        write_preamble(part, part->block_end) == 0)
        end = part->block_end + (int64_t)table_size;
    mapped_file_close(&part->file, end);
}
