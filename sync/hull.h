/* Of all the messages from one clock to another, only the fastest constrain them: those on the
 * lower convex hull of (time sent, time received). */
#ifndef SYNC_HULL_H
#define SYNC_HULL_H

#include <stddef.h>

/* Each by its own clock. */
struct passage {
    double sent, received;
};

/* Starts zeroed; the caller frees `points`. They include the hull, and few others. */
struct hull {
    struct passage *points;
    size_t count, room;
};

void hull_add(struct hull *hull, struct passage passage);

/* Leaves the hull alone. */
void hull_tighten(struct hull *hull);

#endif
