#include "slog2/write/sorter.h"

#include <stdlib.h>
#include <string.h>

enum { MERGED_AT_ONCE = 256, READ_SIZE = 32 << 10 };

/* On disk, each record follows its pile_entry. */
struct run {
    int64_t offset, end; /* of what is not yet read */
    struct bytes buffer;
    size_t at;
    struct pile_entry entry; /* of the current record, which is at `at` */
};

static bool append_record(struct sorter *sorter, const struct pile_entry *entry,
                          const uint8_t *bytes, struct error *err)
{
    return spool_append(&sorter->spool, entry, sizeof *entry, err) &&
           spool_append(&sorter->spool, bytes, entry->size, err);
}

static bool add_run(struct sorter *sorter, int64_t offset, struct error *err)
{
    if (!array_reserve(sorter->runs, sorter->run_room, sorter->run_count + 1))
        return error_no_memory(err);
    sorter->runs[sorter->run_count++] =
        (struct run){.offset = offset, .end = spool_offset(&sorter->spool)};
    return true;
}

static bool spill(struct sorter *sorter, struct error *err)
{
    struct pile *pile = &sorter->pile;
    int64_t offset = spool_offset(&sorter->spool);
    if (!pile_sort(pile, &sorter->space))
        return error_no_memory(err);
    for (size_t i = 0; i < pile->count; i++)
        if (!append_record(sorter, &pile->entries[i], pile->bytes.data + pile->entries[i].offset,
                           err))
            return false;
    pile_empty(pile);
    return add_run(sorter, offset, err);
}

uint8_t *sorter_add(struct sorter *sorter, struct slog2_span span, size_t size, struct error *err)
{
    if (sorter->pile.bytes.size + size > sorter->run_size && !spill(sorter, err))
        return NULL;
    sorter->count++;
    sorter->size += (int64_t)size;
    uint8_t *at = pile_add(&sorter->pile, span, size);
    if (!at)
        error_format(err, "out of memory");
    return at;
}

/* Makes the buffer hold `size` bytes from `at` on. */
static bool fill(struct sorter *sorter, struct run *run, size_t size, struct error *err)
{
    struct bytes *buffer = &run->buffer;
    size_t held = buffer->size - run->at;
    if (held >= size)
        return true;
    if (held > 0)
        memmove(buffer->data, buffer->data + run->at, held);
    buffer->size = held;
    run->at = 0;
    size_t wanted = (size > READ_SIZE ? size : READ_SIZE) - held;
    size_t left = (size_t)(run->end - run->offset);
    wanted = wanted < left ? wanted : left;
    uint8_t *to = bytes_extend(buffer, wanted);
    run->offset += (int64_t)wanted;
    return to ? spool_read(&sorter->spool, run->offset - (int64_t)wanted, to, wanted, err)
              : error_no_memory(err);
}

/* Puts the run into the heap by its next record, if it has one. */
static bool advance(struct sorter *sorter, struct run *run, struct error *err)
{
    run->at += run->entry.size;
    if (run->at == run->buffer.size && run->offset == run->end) {
        free(run->buffer.data);
        run->buffer = (struct bytes){0};
        return true;
    }
    if (!fill(sorter, run, sizeof run->entry, err))
        return false;
    memcpy(&run->entry, run->buffer.data + run->at, sizeof run->entry);
    run->at += sizeof run->entry;
    struct heap_entry place = {run->entry.span.start, -run->entry.span.end, sorter->runs - run,
                               run};
    return fill(sorter, run, run->entry.size, err) &&
           (heap_push(&sorter->heap, place) || error_no_memory(err));
}

static bool start_merge(struct sorter *sorter, struct error *err)
{
    for (int i = 0; i < MERGED_AT_ONCE && sorter->first_run < sorter->run_count; i++)
        if (!advance(sorter, &sorter->runs[sorter->first_run++], err))
            return false;
    return true;
}

bool sorter_next(struct sorter *sorter, struct sorted_record *record, struct error *err)
{
    if (sorter->given && !advance(sorter, sorter->given, err))
        return false;
    struct run *run = sorter->heap.count > 0 ? heap_pop(&sorter->heap) : NULL;
    sorter->given = run;
    *record =
        run ? (struct sorted_record){run->entry.span, run->buffer.data + run->at, run->entry.size}
            : (struct sorted_record){.bytes = NULL};
    return true;
}

static bool merge_into_one_run(struct sorter *sorter, struct error *err)
{
    int64_t offset = spool_offset(&sorter->spool);
    struct sorted_record record;
    while (sorter_next(sorter, &record, err)) {
        if (!record.bytes)
            return add_run(sorter, offset, err);
        if (!append_record(sorter, &sorter->given->entry, record.bytes, err))
            break;
    }
    return false;
}

bool sorter_sort(struct sorter *sorter, struct error *err)
{
    if (!spill(sorter, err))
        return false;
    pile_free(&sorter->pile);
    sort_space_free(&sorter->space);
    while (start_merge(sorter, err)) {
        if (sorter->first_run == sorter->run_count)
            return true;
        if (!merge_into_one_run(sorter, err))
            break;
    }
    return false;
}

void sorter_free(struct sorter *sorter)
{
    for (size_t i = 0; i < sorter->run_count; i++)
        free(sorter->runs[i].buffer.data);
    free(sorter->runs);
    free(sorter->heap.entries);
    pile_free(&sorter->pile);
    sort_space_free(&sorter->space);
    spool_close(&sorter->spool);
    *sorter = (struct sorter){.spool = sorter->spool, .run_size = sorter->run_size};
}
