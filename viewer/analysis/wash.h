/* Whole cells of a fold that are yet to be painted. A spell costs the same however many it covers,
 * which counts when thousands of timelines each have spells as wide as the screen. */
#ifndef VIEWER_ANALYSIS_WASH_H
#define VIEWER_ANALYSIS_WASH_H

#include <stdbool.h>
#include <stddef.h>

struct tint {
    int category;
    int bin; /* of durations, or NONE */
    bool coarse;
};

/* The difference from the column before. The count tells an empty cell from a rounding error. */
struct wash_step {
    double amount;
    int spells;
};

struct wash {
    struct tint tint;
    struct wash_step *steps; /* one for each column */
};

struct washes {
    struct wash *items;
    size_t count, room;
};

/* Covers the columns from `first` to before `end`, which is one of them. False if there are too
 * many tints already. */
bool washes_add(struct washes *washes, int columns, struct tint tint, int first, int end,
                double amount);

/* Leaves none. */
void washes_free(struct washes *washes);

#endif
