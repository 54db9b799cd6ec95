#include "convert/etl2otf/census.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "sync/team/team.h"

void census_add(struct census *census, enum entry_kind kind, uint32_t token, const char *text,
                int64_t count)
{
    struct entry entry = {.kind = kind, .token = token, .count = count};
    snprintf(entry.text, sizeof entry.text, "%s", text);
    must_append(census->entries, census->count, census->room) = entry;
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->token != b->token)
        return a->token < b->token ? -1 : 1;
    return strcmp(a->text, b->text);
}

static void add_up(struct census *census)
{
    if (census->count == 0)
        return;
    struct entry *entries = census->entries;
    qsort(entries, census->count, sizeof *entries, compare_entries);
    size_t last = 0;
    for (size_t i = 1; i < census->count; i++) {
        if (compare_entries(&entries[last], &entries[i]) == 0)
            entries[last].count += entries[i].count;
        else
            entries[++last] = entries[i];
    }
    census->count = last + 1;
}

void census_share(struct census *census)
{
    add_up(census);
    struct blob *all = team_all_gather(census->entries, census->count * sizeof *census->entries);
    census->count = 0;
    for (int rank = 0; rank < team_size(); rank++) {
        const struct entry *entries = all[rank].bytes;
        for (size_t i = 0; i < all[rank].size / sizeof *entries; i++)
            must_append(census->entries, census->count, census->room) = entries[i];
    }
    team_free_gathered(all);
    add_up(census);
}

void census_free(struct census *census)
{
    free(census->entries);
    *census = (struct census){0};
}
