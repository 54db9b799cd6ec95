#include "viewer/analysis/wash.h"

#include <stdlib.h>

#include "common/memory.h"

enum { MOST_WASHES = 32 };

static struct wash_step *steps_of(struct washes *washes, int columns, struct tint tint)
{
    for (size_t i = 0; i < washes->count; i++) {
        const struct tint *known = &washes->items[i].tint;
        if (known->category == tint.category && known->bin == tint.bin &&
            known->coarse == tint.coarse)
            return washes->items[i].steps;
    }
    if (washes->count == MOST_WASHES)
        return NULL;
    struct wash_step *steps = must_allocate((size_t)columns, sizeof *steps);
    must_append(washes->items, washes->count, washes->room) = (struct wash){tint, steps};
    return steps;
}

bool washes_add(struct washes *washes, int columns, struct tint tint, int first, int end,
                double amount)
{
    struct wash_step *steps = steps_of(washes, columns, tint);
    if (!steps)
        return false;
    steps[first].amount += amount;
    steps[first].spells++;
    steps[end].amount -= amount;
    steps[end].spells--;
    return true;
}

void washes_free(struct washes *washes)
{
    for (size_t i = 0; i < washes->count; i++)
        free(washes->items[i].steps);
    free(washes->items);
    *washes = (struct washes){0};
}
