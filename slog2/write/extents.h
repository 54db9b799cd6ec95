/* Lets several writers fill one file without holes. Each gathers whole nodes at provisional
 * offsets, claims exactly that much of the file, and then corrects the offsets. */
#ifndef SLOG2_WRITE_EXTENTS_H
#define SLOG2_WRITE_EXTENTS_H

#include "slog2/slog2.h"
#include "slog2/write/spool.h"

/* Where the heads of nodes are in some run of bytes. Starts zeroed. */
struct head_places {
    size_t *items;
    size_t count, room;
};

/* Start from {.claim = ..., .context = ...}, as in a slab_plan. */
struct extents {
    int64_t (*claim)(int64_t size, void *context); /* NULL if the file has one writer */
    void *context;
    int64_t claimed;
    bool is_gathering;
    struct head_places heads; /* of nodes and of their children, in the spool's buffer */
};

static inline bool head_places_add(struct head_places *places, size_t place)
{
    if (!array_reserve(places->items, places->room, places->count + 1))
        return false;
    places->items[places->count++] = place;
    return true;
}

/* Moves the start of the spool's buffer to a new extent, which the caller must fill. */
bool extents_claim(struct extents *extents, struct spool *out, int64_t size, struct error *err);

/* Whether a node can join those being gathered. If not, flush them and begin again. */
bool extents_have_room(const struct extents *extents, const struct spool *out, size_t size);
bool extents_begin(struct extents *extents, struct spool *out, size_t size, struct error *err);

/* Writes what the spool holds. `*start` is where gathered nodes went, for the two below. */
bool extents_flush(struct extents *extents, struct spool *out, int64_t *start, struct error *err);

int64_t settled_offset(int64_t offset, int64_t start);
void settle_heads(uint8_t *bytes, const struct head_places *places, int64_t start);

#endif
