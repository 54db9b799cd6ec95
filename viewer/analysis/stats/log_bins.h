/* Counts in bins that are about even in the logarithm, and have round edges. */
#ifndef VIEWER_ANALYSIS_STATS_LOG_BINS_H
#define VIEWER_ANALYSIS_STATS_LOG_BINS_H

#include "viewer/analysis/trace.h"

enum { MOST_BINS = 192 };

struct bin {
    double count, sum;
    double largest;
    struct occurrence example; /* of the largest */
};

/* Bin 0 holds what is negative, bin 1 starts at 0, and the last has no end. */
struct log_bins {
    double edges[MOST_BINS + 1];
    bool is_major[MOST_BINS + 1]; /* the edge stays when bins are merged */
    double slack;                 /* a value so far under an edge is on it */
    int count;
    struct bin bins[MOST_BINS];
    double least;
    struct occurrence least_example;
};

/* Ten bins to a decade from 1 ns on, which merge into those from 1, 2 and 5. */
void log_bins_for_times(struct log_bins *bins);

/* Powers of two. */
void log_bins_for_bytes(struct log_bins *bins);

void bin_add(struct bin *bin, double value, double weight, const struct occurrence *example);
void bin_merge(struct bin *bin, const struct bin *more);

/* Returns the value's bin. */
int log_bins_add(struct log_bins *bins, double value, double weight,
                 const struct occurrence *example);

/* Some neighbouring bins as one. */
struct band {
    int first, end;
    double from, to;
    struct bin all;
};

/* From the least value to the largest, as fine as a panel has lines for. Returns how many. */
int log_bins_bands(const struct log_bins *bins, struct band bands[MOST_BINS]);

#endif
