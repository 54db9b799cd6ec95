/* Records in the order they came, with an index that can be sorted into the order of a node. */
#ifndef SLOG2_WRITE_PILE_H
#define SLOG2_WRITE_PILE_H

#include "slog2/slog2.h"
#include "slog2/write/bytes.h"

struct pile_entry {
    struct slog2_span span;
    uint32_t offset, size;
};

/* Starts zeroed. */
struct pile {
    struct bytes bytes;
    struct pile_entry *entries;
    size_t count, room;
};

/* Room for sorting, which piles can share. Starts zeroed. */
struct sort_space {
    struct pile_entry *entries;
    uint64_t *keys;
    size_t entry_room, key_room;
};

/* Makes room for `count` more records of `size` bytes in all. False if memory runs out. */
static inline bool pile_reserve(struct pile *pile, size_t count, size_t size)
{
    return array_reserve(pile->entries, pile->room, pile->count + count) &&
           array_reserve(pile->bytes.data, pile->bytes.room, pile->bytes.size + size);
}

/* pile_add for a pile that has room. */
static inline uint8_t *pile_push(struct pile *pile, struct slog2_span span, size_t size)
{
    size_t offset = pile->bytes.size;
    pile->entries[pile->count++] = (struct pile_entry){span, (uint32_t)offset, (uint32_t)size};
    pile->bytes.size += size;
    return pile->bytes.data + offset;
}

/* Returns where to put the record, or NULL if memory runs out. */
static inline uint8_t *pile_add(struct pile *pile, struct slog2_span span, size_t size)
{
    return pile_reserve(pile, 1, size) ? pile_push(pile, span, size) : NULL;
}

/* By rising start, then falling end. Of equals the later comes first: it ended later, so it is the
 * parent. False if memory runs out. */
bool pile_sort(struct pile *pile, struct sort_space *space);

static inline void pile_empty(struct pile *pile)
{
    pile->count = pile->bytes.size = 0;
}

void pile_free(struct pile *pile);
void sort_space_free(struct sort_space *space);

#endif
