#include "common/id_index.h"

#include <stdlib.h>
#include <string.h>

/* Most IDs are small, and are looked up once per drawable: those get a plain table. */
enum { DIRECT_SLOTS_PER_ID = 16, DIRECT_SLOTS_AT_LEAST = 4096 };

static int compare_ids(const void *left, const void *right)
{
    int32_t a = *(const int32_t *)left;
    int32_t b = *(const int32_t *)right;
    return (a > b) - (a < b);
}

static bool fill_direct_table(struct id_index *index)
{
    int64_t range = (int64_t)index->ids[index->count - 1] - index->ids[0] + 1;
    int64_t allowed = DIRECT_SLOTS_AT_LEAST + DIRECT_SLOTS_PER_ID * (int64_t)index->count;
    size_t slots = (size_t)(range < allowed ? range : allowed);
    index->direct = malloc(slots * sizeof *index->direct);
    if (!index->direct)
        return false;
    index->lowest = index->ids[0];
    index->direct_count = (uint32_t)slots;
    memset(index->direct, 0xff, slots * sizeof *index->direct);
    for (size_t i = 0; i < index->count; i++) {
        uint32_t slot = (uint32_t)index->ids[i] - (uint32_t)index->lowest;
        if (slot < slots)
            index->direct[slot] = (int32_t)i;
    }
    return true;
}

bool id_index_build(struct id_index *index, const int32_t *ids, size_t count)
{
    *index = (struct id_index){0};
    if (count == 0)
        return true;
    index->ids = reallocarray(NULL, count, sizeof *ids);
    if (!index->ids)
        return false;
    memcpy(index->ids, ids, count * sizeof *ids);
    qsort(index->ids, count, sizeof *ids, compare_ids);
    index->count = 1;
    for (size_t i = 1; i < count; i++)
        if (index->ids[i] != index->ids[index->count - 1])
            index->ids[index->count++] = index->ids[i];
    return fill_direct_table(index);
}

void id_index_free(struct id_index *index)
{
    free(index->ids);
    free(index->direct);
    *index = (struct id_index){0};
}

int32_t id_index_search(const struct id_index *index, int32_t id)
{
    if (index->count == 0)
        return -1;
    const int32_t *found = bsearch(&id, index->ids, index->count, sizeof id, compare_ids);
    return found ? (int32_t)(found - index->ids) : -1;
}
