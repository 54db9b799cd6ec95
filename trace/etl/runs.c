#include "trace/etl/runs.h"

#include <stdlib.h>

#include "common/memory.h"

/* The first buffer is written apart from its CPU's others, so it counts as a CPU of its own. */
enum { HEADER_CPU = UINT16_MAX + 1 };

struct search {
    struct etl_runs *runs;
    const struct etl_file *file;
    struct etl_losses *losses;
    size_t *run_of_cpu; /* counted from 1 */
};

/* NULL if memory runs out. */
static struct etl_run *run_for(struct search *search, const struct etl_buffer *buffer)
{
    struct etl_runs *runs = search->runs;
    size_t *number = &search->run_of_cpu[buffer->offset == 0 ? HEADER_CPU : buffer->cpu];
    struct etl_run *run = *number ? &runs->items[*number - 1] : NULL;
    int64_t stamp = run ? run->last_stamp : search->file->header.raw0;
    etl_record_peek_stamp(buffer->bytes + BUFFER_HEAD_SIZE, buffer->end - BUFFER_HEAD_SIZE, &stamp);
    if (run && stamp >= run->last_stamp) {
        run->last_stamp = stamp;
        return run;
    }
    bool is_older = run && (search->file->header.mode & ETL_MODE_CIRCULAR);
    search->losses->has_wrapped |= is_older;
    if (!array_reserve(runs->items, runs->room, runs->count + 1))
        return NULL;
    run = &runs->items[runs->count];
    *run = (struct etl_run){.first_stamp = stamp, .last_stamp = stamp, .is_older = is_older};
    *number = ++runs->count;
    return run;
}

static bool add_buffer(struct search *search, const struct etl_buffer *buffer, struct error *err)
{
    if (buffer->content != ETL_RECORDS) {
        etl_losses_add(search->losses, buffer);
        return true;
    }
    struct etl_run *run = run_for(search, buffer);
    if (!run || !array_reserve(run->offsets, run->room, run->count + 1))
        return error_set(err, "out of memory");
    run->offsets[run->count++] = buffer->offset;
    search->runs->buffer_count++;
    search->runs->extent += (int64_t)buffer->extent;
    return true;
}

/* A circular file's header also counts the buffers that were overwritten. */
static void count_missing(const struct search *search)
{
    const struct etl_header *header = &search->file->header;
    struct etl_losses *losses = search->losses;
    int64_t missing =
        header->buffers_written - search->runs->buffer_count - losses->damaged_buffers;
    int64_t limit = (int64_t)header->maximum_megabytes << 20;
    bool is_full = limit > 0 && search->runs->extent + header->buffer_size > limit;
    if (missing > 0 && is_full && (header->mode & ETL_MODE_CIRCULAR))
        losses->has_wrapped = true;
    if (missing > 0 && !losses->has_wrapped)
        losses->missing_buffers = missing;
}

bool etl_runs_find(struct etl_runs *runs, const struct etl_file *file, struct etl_losses *losses,
                   struct error *err)
{
    *runs = (struct etl_runs){0};
    *losses = (struct etl_losses){.events = file->header.events_lost,
                                  .buffers = file->header.buffers_lost};
    struct search search = {runs, file, losses, calloc(HEADER_CPU + 1, sizeof(size_t))};
    if (!search.run_of_cpu)
        return error_set(err, "out of memory");
    struct etl_buffer buffer = {0};
    bool ok = true;
    for (int64_t at = 0; ok && at < file->input.size; at += (int64_t)buffer.extent)
        ok = etl_buffer_peek(&buffer, file, at, err) && add_buffer(&search, &buffer, err);
    count_missing(&search);
    etl_buffer_free(&buffer);
    free(search.run_of_cpu);
    return ok;
}

void etl_runs_free(struct etl_runs *runs)
{
    for (size_t i = 0; i < runs->count; i++)
        free(runs->items[i].offsets);
    free(runs->items);
}
