/* Sorting is the writer's largest cost, and with qsort it would be most of it. Starts are spread
 * over more buckets than there are entries; a crowded bucket is spread again. */
#include "slog2/write/pile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"

enum { BUCKETS_EACH = 2, FEW = 24, MOST_SPREADS = 4, MOST_WAITING = 256 };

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
    for (size_t i = 0; i < count; i++) {
        struct pile_entry entry = entries[i];
        size_t at = i;
        for (; at > 0 && comes_before(&entry, &entries[at - 1]); at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

/* Leaves the end of each bucket in space->counts. False if the starts cannot be told apart. */
static bool spread(struct pile_entry *entries, size_t count, struct sort_space *space)
{
    size_t buckets = BUCKETS_EACH * count;
    double low = entries[0].span.start;
    double high = low;
    for (size_t i = 1; i < count; i++) {
        low = min_double(low, entries[i].span.start);
        high = max_double(high, entries[i].span.start);
    }
    double scale = high > low ? (double)(buckets - 1) / (high - low) : INFINITY;
    if (!isfinite(scale))
        return false;

    uint32_t *places = space->counts;
    memset(places, 0, buckets * sizeof *places);
    for (size_t i = 0; i < count; i++)
        places[(int32_t)((entries[i].span.start - low) * scale)]++;
    uint32_t before = 0;
    for (size_t i = 0; i < buckets; i++) {
        uint32_t size = places[i];
        places[i] = before;
        before += size;
    }
    for (size_t i = 0; i < count; i++)
        space->entries[places[(int32_t)((entries[i].span.start - low) * scale)]++] = entries[i];
    memcpy(entries, space->entries, count * sizeof *entries);
    return true;
}

bool pile_sort(struct pile *pile, struct sort_space *space)
{
    if (!array_reserve(space->entries, space->entry_room, pile->count) ||
        !array_reserve(space->counts, space->count_room, BUCKETS_EACH * pile->count))
        return false;
    struct part waiting[MOST_WAITING] = {{0, pile->count, 0}};
    for (size_t waiting_count = pile->count > FEW; waiting_count > 0;) {
        struct part part = waiting[--waiting_count];
        struct pile_entry *entries = &pile->entries[part.first];
        if (part.spreads == MOST_SPREADS || !spread(entries, part.count, space)) {
            qsort(entries, part.count, sizeof *entries, compare_entries);
            continue;
        }
        for (size_t i = 0, first = 0; i < BUCKETS_EACH * part.count; first = space->counts[i++]) {
            size_t count = space->counts[i] - first;
            if (count > FEW && waiting_count < MOST_WAITING)
                waiting[waiting_count++] =
                    (struct part){part.first + first, count, part.spreads + 1};
            else if (count > FEW)
                qsort(&entries[first], count, sizeof *entries, compare_entries);
        }
    }
    insertion_sort(pile->entries, pile->count);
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
    free(space->counts);
    *space = (struct sort_space){0};
}
