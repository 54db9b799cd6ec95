/* An exact quantile in bounded memory. Each pass over the values sorts them into buckets, and the
 * next pass spreads the bucket that holds the quantile over all of them. Two passes mostly do. */
#ifndef VIEWER_ANALYSIS_STATS_QUANTILE_H
#define VIEWER_ANALYSIS_STATS_QUANTILE_H

#include "viewer/analysis/trace.h"

/* Times closer than this differ only through rounding, and are taken as the same. */
#define SAME_TIME 1e-12

struct quantile {
    int percent;
    double value; /* NAN before the first pass ends; a lower bound until it is exact */
    struct occurrence example;
    bool is_exact;

    double low, high; /* what this pass looks at */
    double below;     /* the weight of the values under `low` */
    double place;     /* among all the values, from 1; 0 until they are counted */
    uint64_t first_key;
    int shift;
    struct bucket *buckets;
};

/* It is the least value that has this share of all at or below it. `largest` is only a guess. */
void quantile_start(struct quantile *quantile, int percent, double largest);
void quantile_free(struct quantile *quantile);

/* The weight is how many times the value occurs. */
void quantile_add(struct quantile *quantile, double value, double weight,
                  const struct occurrence *example);

/* Unless it is then exact, all the values must be added once more. */
void quantile_end_pass(struct quantile *quantile);

#endif
