/* What cells are coloured by. An ink is the index of a swatch: a category or, under another
 * colouring, one of those that follow the categories. */
#ifndef VIEWER_RENDER_INKS_H
#define VIEWER_RENDER_INKS_H

#include "viewer/render/frame.h"

/* A cell by ink: the `category` of each share is one. */
struct mix {
    struct share shares[MOST_INKS];
    int count;
    float covered; /* by any ink */
    float low;     /* by those that go at the bottom of a band: calls, or waits */
};

struct mix mix_of(const struct frame *frame, int row, int column);
bool ink_is_low(const struct frame *frame, int ink);

/* The two differ for a call that is coloured by waiting. */
struct state_inks {
    int usual, other;
};

struct state_inks inks_of_state(const struct frame *frame, int category, double duration);

/* One line of the key to a colouring other than by category. */
struct ink_entry {
    int ink;
    char name[40];
    double share; /* of all the members' time; NAN while it is not known */
};

/* Returns how many there are: those that are in view. */
int list_inks(const struct frame *frame, struct ink_entry entries[MOST_INKS]);

#endif
