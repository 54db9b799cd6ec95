/* Fits every clock to the reference. Each is reached along the path of least error; since that can
 * leave a pair off those paths with a backward message, all are then adjusted together. */
#ifndef SYNC_FIT_H
#define SYNC_FIT_H

#include "sync/correction.h"
#include "sync/polygon.h"

/* The correction is about line.offset + line.skew * (t - origin). */
struct clock_fit {
    struct correction correction;
    double origin;
    struct corner line, error; /* the error is infinite if no two-way path leads to the reference */
    uint32_t via;              /* the clock that it was fitted to; itself if there is none */
    struct polygon polygon;    /* against that one */
};

struct fit {
    struct clock_fit *clocks;
    size_t count;
    bool is_in_pieces;
    double worst_reversal; /* that remains, in seconds; 0 if no message runs backwards */
};

/* `origins` has a time for each clock, or is NULL for 0. Corrected stamps are rounded by up to
 * `tick`. Tightens the evidence's hulls. */
struct fit fit_clocks(struct evidence *evidence, uint32_t reference, const double *origins,
                      double tick);
void fit_free(struct fit *fit);

/* adjust.c: moves the corrections until no message is backward, in pieces if lines will not do. */
void adjust_jointly(struct fit *fit, const struct evidence *evidence, uint32_t reference,
                    double tick);

#endif
