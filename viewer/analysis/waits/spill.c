#include "viewer/analysis/waits/spill.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/input_file.h"
#include "common/memory.h"
#include "common/output_file.h"
#include "common/system.h"

enum { BLOCK_RECORDS = 1024, BLOCKS_IN_MEMORY = 64 };

struct spill spill_of(size_t record_size)
{
    return (struct spill){.record_size = record_size, .descriptor = -1, .loaded_block = SIZE_MAX};
}

void spill_free(struct spill *spill)
{
    for (size_t i = 0; i < spill->block_count; i++)
        free(spill->blocks[i].records);
    free(spill->blocks);
    free(spill->loaded);
    if (spill->descriptor >= 0)
        close(spill->descriptor);
    *spill = spill_of(spill->record_size);
}

static void explain_failure(struct spill *spill)
{
    error_format_prefix(&spill->failure, "a temporary file in %s (set TMPDIR to use another place)",
                        temporary_directory());
}

static bool open_file(struct spill *spill)
{
    spill->descriptor = open_temporary_file();
    if (spill->descriptor < 0)
        error_format(&spill->failure, "%s", strerror(errno));
    return spill->descriptor >= 0;
}

static size_t block_size(const struct spill *spill)
{
    return BLOCK_RECORDS * spill->record_size;
}

static int64_t block_offset(const struct spill *spill, size_t block)
{
    return (int64_t)(block - BLOCKS_IN_MEMORY) * (int64_t)block_size(spill);
}

/* Returns the memory of the last block, which is now in the file. */
static char *write_last_block(struct spill *spill)
{
    size_t block = spill->block_count - 1;
    char *records = spill->blocks[block].records;
    spill->blocks[block].records = NULL;
    if ((spill->descriptor < 0 && !open_file(spill)) ||
        !output_file_write(&(struct output_file){.descriptor = spill->descriptor},
                           block_offset(spill, block), records, block_size(spill), &spill->failure))
        explain_failure(spill);
    return records;
}

static struct slog2_span span_of_record(const void *record)
{
    struct slog2_span span;
    memcpy(&span, record, sizeof span);
    return span;
}

void spill_add(struct spill *spill, const void *record)
{
    if (spill_failed(spill))
        return;
    struct slog2_span span = span_of_record(record);
    size_t slot = spill->count++ % BLOCK_RECORDS;
    if (slot == 0) {
        char *records = spill->block_count > BLOCKS_IN_MEMORY ? write_last_block(spill)
                                                              : must_allocate(1, block_size(spill));
        must_append(spill->blocks, spill->block_count, spill->block_room) =
            (struct spill_block){span, records};
    }
    struct spill_block *block = &spill->blocks[spill->block_count - 1];
    block->span.start = min_double(block->span.start, span.start);
    block->span.end = max_double(block->span.end, span.end);
    memcpy(block->records + slot * spill->record_size, record, spill->record_size);
}

static void load_block(struct spill *spill, size_t block)
{
    if (!spill->loaded)
        spill->loaded = must_allocate(1, block_size(spill));
    spill->loaded_block = block;
    struct input_file file = {spill->descriptor, block_offset(spill, spill->block_count - 1)};
    if (!input_file_read(&file, block_offset(spill, block), spill->loaded, block_size(spill),
                         &spill->failure))
        explain_failure(spill);
}

const void *spill_get(struct spill *spill, size_t index)
{
    size_t block = index / BLOCK_RECORDS;
    const char *records = spill->blocks[block].records;
    if (!records && block != spill->loaded_block && !spill_failed(spill))
        load_block(spill, block);
    if (spill_failed(spill))
        return NULL;
    return (records ? records : spill->loaded) + index % BLOCK_RECORDS * spill->record_size;
}

static bool touches(struct slog2_span a, struct slog2_span b)
{
    return a.start <= b.end && b.start <= a.end;
}

const void *spill_next(struct spill *spill, struct slog2_span range, size_t *position)
{
    while (*position < spill->count) {
        size_t block = *position / BLOCK_RECORDS;
        if (!touches(spill->blocks[block].span, range)) {
            *position = (block + 1) * BLOCK_RECORDS;
            continue;
        }
        const void *record = spill_get(spill, (*position)++);
        if (!record || touches(span_of_record(record), range))
            return record;
    }
    return NULL;
}
