/* A list of records of one size, each beginning with a span. The first few MB stay in memory, and
 * the rest go to a nameless temporary file. Failure is sticky. */
#ifndef VIEWER_ANALYSIS_WAITS_SPILL_H
#define VIEWER_ANALYSIS_WAITS_SPILL_H

#include "viewer/analysis/trace.h"

struct spill_block {
    struct slog2_span span; /* around those of its records */
    char *records;          /* NULL if they are in the file */
};

struct spill {
    size_t record_size, count;
    struct spill_block *blocks;
    size_t block_count, block_room;
    int descriptor; /* -1 until it is needed */
    char *loaded;   /* the block that was last read from the file */
    size_t loaded_block;
    struct error failure; /* else empty */
};

struct spill spill_of(size_t record_size);
void spill_free(struct spill *spill);

void spill_add(struct spill *spill, const void *record);

/* Valid until the next call. NULL after a failure. */
const void *spill_get(struct spill *spill, size_t index);

/* Steps through the records that touch a range, reading only blocks that do. `*position` starts
 * as 0. NULL at the end. */
const void *spill_next(struct spill *spill, struct slog2_span range, size_t *position);

static inline bool spill_failed(const struct spill *spill)
{
    return spill->failure.text[0] != '\0';
}

#endif
