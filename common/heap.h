/* A binary min-heap of pointers, ordered by two times and then by a number. */
#ifndef COMMON_HEAP_H
#define COMMON_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct heap_entry {
    double first, second;
    int64_t third;
    void *item;
};

/* Starts zeroed; the caller frees `entries`. The least is entries[0]. */
struct heap {
    struct heap_entry *entries;
    size_t count, room;
};

/* False if memory runs out. */
bool heap_push(struct heap *heap, struct heap_entry entry);

void heap_replace_least(struct heap *heap, struct heap_entry entry);
void *heap_pop(struct heap *heap);

#endif
