#include "slog2/print/hash_order.h"

#include <stdlib.h>

#include "common/memory.h"

enum { FIRST_SIZE = 16, LARGE_SIZE = 64, FULL_BUCKET = 8 };

static size_t bucket_of(const struct slog2_category *category, size_t size)
{
    uint32_t hash = (uint32_t)category->index;
    return (hash ^ hash >> 16) & (size - 1);
}

static bool overfills_bucket(const struct slog2_category *categories, size_t newest, size_t size)
{
    size_t neighbours = 0;
    for (size_t i = 0; i < newest; i++)
        neighbours += bucket_of(&categories[i], size) == bucket_of(&categories[newest], size);
    return neighbours >= FULL_BUCKET;
}

static size_t table_size(const struct slog2_category *categories, size_t count)
{
    size_t size = FIRST_SIZE;
    for (size_t i = 0; i < count; i++) {
        if (size < LARGE_SIZE && overfills_bucket(categories, i, size))
            size *= 2;
        if (i + 1 > size / 4 * 3)
            size *= 2;
    }
    return size;
}

/* A counting sort by bucket, which keeps the file's order within each. */
size_t *hash_order(const struct slog2_category *categories, size_t count)
{
    size_t size = table_size(categories, count);
    size_t *starts = must_allocate(size + 1, sizeof *starts);
    for (size_t i = 0; i < count; i++)
        starts[bucket_of(&categories[i], size) + 1]++;
    for (size_t bucket = 1; bucket < size; bucket++)
        starts[bucket] += starts[bucket - 1];

    size_t *positions = must_allocate(count, sizeof *positions);
    for (size_t i = 0; i < count; i++)
        positions[starts[bucket_of(&categories[i], size)]++] = i;
    free(starts);
    return positions;
}
