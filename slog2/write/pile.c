/* Sorting is the writer's largest cost, and with qsort it would be most of it. Starts are rounded
 * to far more steps than there are entries and sorted by radix, which has no branch to mispredict.
 * A crowd on one step is sorted again on a finer scale, or by insertion if it is small. */
#include "slog2/write/pile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"

enum { FEW = 24, WIDEST_DIGIT = 11, MOST_SPREADS = 4, MOST_WAITING = 256 };

struct part {
    size_t first, count;
    int spreads;
};

static inline bool comes_before(const struct pile_entry *a, const struct pile_entry *b)
{
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start;
    return a->span.end != b->span.end ? a->span.end > b->span.end : a->offset > b->offset;
}

static int compare_entries(const void *a, const void *b)
{
    return comes_before(a, b) ? -1 : 1;
}

static void insertion_sort(struct pile_entry *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (entries[i - 1].span.start < entries[i].span.start)
            continue;
        struct pile_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && comes_before(&entry, &entries[at - 1]); at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* From the earliest start to the latest. Two of each, so that neither waits for the other. */
static struct slog2_span span_of_starts(const struct pile_entry *entries, size_t count)
{
    double last = entries[count - 1].span.start;
    double low[2] = {last, last};
    double high[2] = {last, last};
    for (size_t i = 0; i + 1 < count; i += 2)
        for (size_t lane = 0; lane < 2; lane++) {
            low[lane] = min_double(low[lane], entries[i + lane].span.start);
            high[lane] = max_double(high[lane], entries[i + lane].span.start);
        }
    return (struct slog2_span){min_double(low[0], low[1]), max_double(high[0], high[1])};
}

/* A key has its step in the high half and its entry's index in the low. `places` comes with the
 * number of keys that have each digit. */
static inline void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift,
                                 uint32_t mask, uint32_t *places)
{
    for (uint32_t digit = 0, before = 0; digit <= mask; digit++) {
        uint32_t size = places[digit];
        places[digit] = before;
        before += size;
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t key = from[i];
        to[places[key >> shift & mask]++] = key;
    }
}

/* Inlined, so that its shifts and masks are constants. */
static inline __attribute__((always_inline)) const uint64_t *
sort_in_digits(const struct pile_entry *entries, size_t count, uint64_t *keys, int digits, int bits)
{
    struct slog2_span starts = span_of_starts(entries, count);
    double width = starts.end - starts.start;
    double scale = width > 0 ? ((1 << digits * bits) - 1) / width : INFINITY;
    if (!isfinite(scale))
        return NULL;
    uint32_t mask = (1U << bits) - 1;
    uint32_t places[3][1 << WIDEST_DIGIT];
    for (int digit = 0; digit < digits; digit++)
        memset(places[digit], 0, (mask + 1) * sizeof **places);
    for (size_t i = 0; i < count; i++) {
        uint64_t step = (uint64_t)(int64_t)((entries[i].span.start - starts.start) * scale);
        keys[i] = step << 32 | i;
        places[0][step & mask]++;
        places[1][step >> bits & mask]++;
        if (digits == 3)
            places[2][step >> 2 * bits & mask]++;
    }
    uint64_t *other = keys + count;
    sort_by_digit(keys, other, count, 32, mask, places[0]);
    sort_by_digit(other, keys, count, 32 + bits, mask, places[1]);
    if (digits == 2)
        return keys;
    sort_by_digit(keys, other, count, 32 + 2 * bits, mask, places[2]);
    return other;
}

/* Returns the entries' keys in order, or NULL if their starts cannot be told apart. All but the
 * longest lists get at least 32 steps for each entry. */
static const uint64_t *sort_keys(const struct pile_entry *entries, size_t count, uint64_t *keys)
{
    if (count <= 1 << 9)
        return sort_in_digits(entries, count, keys, 2, 7);
    if (count <= 1 << 13)
        return sort_in_digits(entries, count, keys, 2, 9);
    return count <= 1 << 16 ? sort_in_digits(entries, count, keys, 2, WIDEST_DIGIT)
                            : sort_in_digits(entries, count, keys, 3, 10);
}

struct crowds {
    struct part parts[MOST_WAITING];
    size_t count;
};

/* Takes entries that share a step. */
static void settle_crowd(struct pile *pile, struct part crowd, struct crowds *crowds)
{
    struct pile_entry *entries = &pile->entries[crowd.first];
    if (crowd.count <= FEW)
        insertion_sort(entries, crowd.count);
    else if (crowds->count < MOST_WAITING)
        crowds->parts[crowds->count++] = crowd;
    else
        qsort(entries, crowd.count, sizeof *entries, compare_entries);
}

static void settle_crowds(struct pile *pile, struct part part, const uint64_t *keys,
                          struct crowds *crowds)
{
    for (size_t next = 1; next < part.count; next++) {
        if ((keys[next] ^ keys[next - 1]) >> 32 != 0)
            continue;
        size_t first = next - 1;
        while (next < part.count && keys[next] >> 32 == keys[first] >> 32)
            next++;
        settle_crowd(pile, (struct part){part.first + first, next - first, part.spreads + 1},
                     crowds);
    }
}

static void spread(struct pile *pile, struct part part, struct sort_space *space,
                   struct crowds *crowds)
{
    struct pile_entry *entries = &pile->entries[part.first];
    const uint64_t *keys =
        part.spreads < MOST_SPREADS ? sort_keys(entries, part.count, space->keys) : NULL;
    if (!keys) {
        qsort(entries, part.count, sizeof *entries, compare_entries);
        return;
    }
    struct pile_entry *sorted = space->entries;
    for (size_t i = 0; i < part.count; i++)
        sorted[i] = entries[(uint32_t)keys[i]];
    memcpy(entries, sorted, part.count * sizeof *entries);
    settle_crowds(pile, part, keys, crowds);
}

bool pile_sort(struct pile *pile, struct sort_space *space)
{
    if (!array_reserve(space->entries, space->entry_room, pile->count) ||
        !array_reserve(space->keys, space->key_room, 2 * pile->count))
        return false;
    struct crowds crowds;
    crowds.count = 0;
    if (pile->count > 0)
        settle_crowd(pile, (struct part){0, pile->count, 0}, &crowds);
    while (crowds.count > 0)
        spread(pile, crowds.parts[--crowds.count], space, &crowds);
    return true;
}

void pile_free(struct pile *pile)
{
    free(pile->bytes.data);
    free(pile->entries);
    *pile = (struct pile){0};
}

void sort_space_free(struct sort_space *space)
{
    free(space->entries);
    free(space->keys);
    *space = (struct sort_space){0};
}
