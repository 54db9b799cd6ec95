/* The sums behind previews. A track is a topology on a set of lines; a slot is one category on one
 * track. One node is added up at a time, in the slots themselves. */
#ifndef SLOG2_WRITE_TALLIES_H
#define SLOG2_WRITE_TALLIES_H

#include "common/bounds.h"
#include "slog2/write/catalog.h"
#include "slog2/write/encoding.h"
#include "slog2/write/pile.h"

struct tally {
    uint32_t slot;
    int64_t count;
    struct slog2_span span;
    double first_times, last_times; /* the sums of the first and last vertices' times */
    double inclusive, self;
};

struct tally_list {
    struct tally *items;
    size_t count, room;
};

/* Tallies with one for each slot at most. Starts zeroed; set `count` to 0 to empty it. */
struct tally_set {
    struct tally *items;
    uint32_t *places; /* by slot; true only where the item there agrees */
    size_t count, room, place_count, place_room;
};

struct slot {
    struct tally sum;        /* in the node being added up */
    uint32_t pair_info_size; /* that a pair must have to be of its topology */
    uint32_t track;
    uint32_t next_touched; /* of the same track */
    int32_t category;
    enum slog2_topology topology;
    uint64_t pair; /* its first and last line */
};

struct track {
    size_t first_line; /* in `track_lines` */
    uint32_t vertex_count;
    uint32_t first_touched; /* KEY_ABSENT if none of its slots is */
};

enum { HINTS_EACH = 16, HINTED_LINES = 1 << 15, HINTED_CATEGORIES = 1 << 10 };

/* Start from {.catalog = ...}. */
struct tallies {
    struct catalog *catalog;
    struct key_table slot_places, track_places, line_places;
    struct slot *slots;
    struct track *tracks;
    int32_t *track_lines, *lines;
    uint32_t *touched; /* tracks */
    size_t slot_count, track_count, track_line_count, line_count, touched_count;
    size_t slot_room, track_room, track_line_room, line_room, touched_room;
    size_t preview_size; /* of the node being added up */
    struct pile previews[2];
    struct tally_list weights;
    /* The slots of pairs, counted from 1: by whether the lines differ, the first, and kind. */
    uint32_t hints[2][HINTED_LINES][HINTS_EACH];
    uint8_t kinds[HINTED_CATEGORIES], kind_count; /* numbered from 1, in order of first use */
};

void tallies_free(struct tallies *tallies);

/* False if memory runs out. */
bool tally_set_add(struct tally_set *set, const struct tally *tally);
void tally_set_free(struct tally_set *set);

/* All but its self time. */
static inline struct tally primitive_tally(const struct slog2_primitive *primitive, uint32_t slot)
{
    struct slog2_span span = primitive_span(primitive);
    return (struct tally){
        .slot = slot,
        .count = 1,
        .span = span,
        .first_times = primitive->vertices[0].time,
        .last_times = primitive->vertices[primitive->vertex_count - 1].time,
        .inclusive = span.end - span.start,
    };
}

static inline struct key track_key(const struct slog2_primitive *primitive, uint32_t kind)
{
    /* Inner vertices are rare enough to be told apart by a 64-bit hash of their lines. */
    uint64_t inner = primitive->vertex_count;
    for (size_t i = 1; i + 1 < primitive->vertex_count; i++)
        inner = (inner ^ inner >> 29) * 0x9e3779b97f4a7c15U + (uint32_t)primitive->vertices[i].line;
    return (struct key){key_pair(primitive->vertices[0].line,
                                 primitive->vertices[primitive->vertex_count - 1].line),
                        inner, kind};
}

uint32_t tallies_new_slot(struct tallies *tallies, const struct slog2_primitive *primitive,
                          struct error *err);

/* The slot of a primitive with two vertices, or KEY_ABSENT. The hints of one line share a line of
 * the processor's cache, which the hash table's entries do not. */
static inline uint32_t tallies_find_pair(struct tallies *tallies, int32_t category, int32_t first,
                                         int32_t last)
{
    uint32_t kind = tallies->kinds[(uint32_t)category % HINTED_CATEGORIES] +
                    (((uint32_t)last - (uint32_t)first) * 0x9e3779b9U >> 28);
    uint32_t *hint =
        &tallies->hints[first != last][(uint32_t)first % HINTED_LINES][kind % HINTS_EACH];
    uint64_t pair = key_pair(first, last);
    if (*hint == 0 || tallies->slots[*hint - 1].pair != pair ||
        tallies->slots[*hint - 1].category != category)
        *hint =
            1 + key_table_find(&tallies->slot_places, (struct key){pair, 2, (uint32_t)category});
    return *hint - 1;
}

/* KEY_ABSENT on failure. */
static inline uint32_t tallies_slot(struct tallies *tallies,
                                    const struct slog2_primitive *primitive, struct error *err)
{
    const struct slog2_vertex *vertices = primitive->vertices;
    uint32_t slot =
        primitive->vertex_count == 2
            ? tallies_find_pair(tallies, primitive->category, vertices[0].line, vertices[1].line)
            : key_table_find(&tallies->slot_places,
                             track_key(primitive, (uint32_t)primitive->category));
    return slot != KEY_ABSENT ? slot : tallies_new_slot(tallies, primitive, err);
}

/* Makes the slot part of the node being added up, with a sum of nothing. */
void tallies_touch(struct tallies *tallies, uint32_t place);

static inline void tally_merge(struct tally *sum, const struct tally *more)
{
    sum->count += more->count;
    sum->span.start = min_double(sum->span.start, more->span.start);
    sum->span.end = max_double(sum->span.end, more->span.end);
    sum->first_times += more->first_times;
    sum->last_times += more->last_times;
    sum->inclusive += more->inclusive;
    sum->self += more->self;
}

static inline void tallies_add(struct tallies *tallies, const struct tally *tally)
{
    struct tally *sum = &tallies->slots[tally->slot].sum;
    if (sum->count == 0)
        tallies_touch(tallies, tally->slot);
    tally_merge(sum, tally);
}

/* These three end the node being added up, in this order. The first two are optional; they return
 * false if memory runs out. */
bool tallies_store_previews(struct tallies *tallies, struct bytes *out, struct sort_space *space);
bool tallies_pass_on(const struct tallies *tallies, struct tally_set *out);
void tallies_reset(struct tallies *tallies);

#endif
