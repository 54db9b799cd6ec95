#include "viewer/analysis/waits/podium.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void podium_offer(struct podium *podium, double size, const void *record)
{
    struct heap *heap = &podium->heap;
    struct heap_entry entry = {size, 0, -podium->offered++, NULL};
    if (heap->count < podium->most) {
        entry.item = must_copy(record, 1, podium->record_size);
        if (!heap_push(heap, entry))
            out_of_memory();
    } else if (size > heap->entries[0].first) {
        entry.item = memcpy(heap->entries[0].item, record, podium->record_size);
        heap_replace_least(heap, entry);
    }
}

void podium_free(struct podium *podium)
{
    for (size_t i = 0; i < podium->heap.count; i++)
        free(podium->heap.entries[i].item);
    free(podium->heap.entries);
}
