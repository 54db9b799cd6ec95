#include "common/heap.h"

#include "common/memory.h"

static bool is_less(const struct heap_entry *a, const struct heap_entry *b)
{
    if (a->first != b->first)
        return a->first < b->first;
    return a->second != b->second ? a->second < b->second : a->third < b->third;
}

bool heap_push(struct heap *heap, struct heap_entry entry)
{
    if (!array_reserve(heap->entries, heap->room, heap->count + 1))
        return false;
    size_t at = heap->count++;
    for (; at > 0 && is_less(&entry, &heap->entries[(at - 1) / 2]); at = (at - 1) / 2)
        heap->entries[at] = heap->entries[(at - 1) / 2];
    heap->entries[at] = entry;
    return true;
}

void heap_replace_least(struct heap *heap, struct heap_entry entry)
{
    size_t at = 0;
    for (size_t next = 1; next < heap->count; at = next, next = 2 * at + 1) {
        next += next + 1 < heap->count && is_less(&heap->entries[next + 1], &heap->entries[next]);
        if (!is_less(&heap->entries[next], &entry))
            break;
        heap->entries[at] = heap->entries[next];
    }
    heap->entries[at] = entry;
}

void *heap_pop(struct heap *heap)
{
    void *least = heap->entries[0].item;
    heap->count--;
    heap_replace_least(heap, heap->entries[heap->count]);
    return least;
}
