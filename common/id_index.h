/* Numbers a fixed set of sparse IDs (categories, lines) from 0, in rising order. */
#ifndef COMMON_ID_INDEX_H
#define COMMON_ID_INDEX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct id_index {
    int32_t *ids; /* sorted and distinct */
    size_t count;
    int32_t *direct; /* the positions of the IDs from `lowest` on, or -1 */
    uint32_t direct_count;
    int32_t lowest;
};

/* Copies the IDs, which may repeat. Returns false if memory runs out. */
bool id_index_build(struct id_index *index, const int32_t *ids, size_t count);
void id_index_free(struct id_index *index);

int32_t id_index_search(const struct id_index *index, int32_t id);

/* Returns the position of `id` in `ids`, or -1. */
static inline int32_t id_index_find(const struct id_index *index, int32_t id)
{
    uint32_t slot = (uint32_t)id - (uint32_t)index->lowest;
    return slot < index->direct_count ? index->direct[slot] : id_index_search(index, id);
}

#endif
