/* Sorts any number of records by start in bounded memory, through runs on disk. */
#ifndef SLOG2_WRITE_SORTER_H
#define SLOG2_WRITE_SORTER_H

#include "common/heap.h"
#include "slog2/write/pile.h"
#include "slog2/write/spool.h"

struct sorted_record {
    struct slog2_span span;
    const uint8_t *bytes; /* NULL at the end; valid until the next call */
    uint32_t size;
};

/* Start from {.spool.path = ..., .run_size = ...}. */
struct sorter {
    size_t run_size; /* the bytes of records that it sorts in memory */
    struct spool spool;
    struct pile pile;
    struct sort_space space;
    struct run *runs;
    size_t run_count, run_room, first_run;
    struct heap heap;
    struct run *given;
    int64_t count, size; /* of all records */
};

/* Returns where to store the record, or NULL. */
uint8_t *sorter_add(struct sorter *sorter, struct slog2_span span, size_t size, struct error *err);

/* Ends the adding. */
bool sorter_sort(struct sorter *sorter, struct error *err);

bool sorter_next(struct sorter *sorter, struct sorted_record *record, struct error *err);

/* It can then be used again. */
void sorter_free(struct sorter *sorter);

#endif
