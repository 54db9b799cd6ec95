/* The lines that one clock may follow against another. Where this clock reads t, the other reads
 * t + offset + skew * (t - origin). Each message cuts a half-plane out of (offset, skew). */
#ifndef SYNC_POLYGON_H
#define SYNC_POLYGON_H

#include <stdbool.h>

#include "sync/hull.h"

/* No working clock runs further from another; crystals stay within a fifth of it. */
#define MOST_SKEW 1e-3

struct corner {
    double offset, skew;
};

struct polygon {
    struct corner *corners; /* the caller frees them; none with one-way traffic */
    size_t count;
    struct corner centre;
    struct corner error; /* the furthest that a corner is from the centre; may be infinite */
    double slack;        /* how far messages had to run backwards for any line to fit */
};

/* Stamps are taken to be off by up to `tolerance` together. At least one hull has points. */
struct polygon polygon_of(const struct hull *incoming, const struct hull *outgoing, double origin,
                          double tolerance);

#endif
