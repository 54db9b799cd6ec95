/* The critical path: back from the rank that ends last, and at the end of each wait across to the
 * rank that it waited for. */
#ifndef VIEWER_ANALYSIS_WAITS_PATH_WALK_H
#define VIEWER_ANALYSIS_WAITS_PATH_WALK_H

#include "viewer/analysis/podium.h"
#include "viewer/analysis/waits/headline.h"
#include "viewer/analysis/waits/journal.h"

/* A stretch of the path on one rank, and the wait that its end brings to an end. */
struct hop {
    struct slog2_span span;
    int line;
    int next_line, next_call; /* NONE for the last */
    double waited;
};

struct path_total {
    double time, hops;
    struct slog2_span longest;
};

struct path_walk {
    struct journal *journal;
    size_t left;         /* entries that it has yet to take */
    struct hop hop;      /* the one that it is on; its start is not yet known */
    struct spill hops;   /* the latest first */
    double *waited;      /* by category, over the members */
    double *needed_from; /* by rank: its first record, or an earlier wait for it */
    double length;
    struct stretch late_start; /* the part of the path before its first rank's first record */
    struct doubt doubt;        /* of the members' waits */
    struct path_total *totals; /* by timeline */
    struct podium longest;     /* of the hops */
};

/* The journal must be complete. */
struct path_walk path_walk_start(struct journal *journal);
void path_walk_free(struct path_walk *walk);

/* Returns whether it is done, after which it must not run again. */
bool path_walk_run(struct path_walk *walk, double deadline);

#endif
