#include "viewer/analysis/podium.h"

#include <stdlib.h>

#include "common/memory.h"

void *podium_offer(struct podium *podium, double size)
{
    struct heap *heap = &podium->heap;
    struct heap_entry entry = {size, 0, -podium->offered++, NULL};
    if (heap->count < podium->most) {
        entry.item = must_allocate(1, podium->record_size);
        if (!heap_push(heap, entry))
            out_of_memory();
    } else if (size > heap->entries[0].first) {
        entry.item = heap->entries[0].item;
        heap_replace_least(heap, entry);
    }
    return entry.item;
}

void podium_free(struct podium *podium)
{
    for (size_t i = 0; i < podium->heap.count; i++)
        free(podium->heap.entries[i].item);
    free(podium->heap.entries);
}
