/* What to add to one clock's times: linear between knots, and beyond the outer ones. */
#ifndef SYNC_CORRECTION_H
#define SYNC_CORRECTION_H

#include "common/bounds.h"
#include "sync/evidence.h"

/* It holds no pointers, so it can be sent to other processes. */
struct correction {
    double start, step; /* where the knots are */
    int pieces;
    double shifts[MOST_SLABS + 2];
};

#define NO_CORRECTION ((struct correction){.step = 1, .pieces = 1})

/* The piece that a time falls into, and in `*along` how far along it. */
static inline int correction_piece(const struct correction *correction, double time, double *along)
{
    double position = (time - correction->start) / correction->step;
    int piece = (int)clamp_double(position, 0, correction->pieces - 1);
    *along = position - piece;
    return piece;
}

static inline double correction_at(const struct correction *correction, double time)
{
    double along;
    const double *shifts = &correction->shifts[correction_piece(correction, time, &along)];
    return shifts[0] + along * (shifts[1] - shifts[0]);
}

#endif
