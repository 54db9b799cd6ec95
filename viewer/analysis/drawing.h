/* Who wins a cell, and what its colour stands for. */
#ifndef VIEWER_ANALYSIS_DRAWING_H
#define VIEWER_ANALYSIS_DRAWING_H

enum cell_mode { CELLS_MIX, CELLS_DOMINANT, CELLS_OUTER, CELLS_RARE, CELL_MODES };

enum coloring { COLORING_CATEGORY, COLORING_CLASS, COLORING_WAITING, COLORING_DURATION, COLORINGS };

enum { DURATION_BINS = 8 };

/* Durations in steps of 1, 3, 10, 30 and so on. The first and last bins are open. */
struct duration_scale {
    double edges[DURATION_BINS - 1];
};

/* The scale whose last bin but one holds the duration. */
struct duration_scale duration_scale_around(double seconds);

static inline int duration_bin(const struct duration_scale *scale, double seconds)
{
    int bin = 0;
    while (bin < DURATION_BINS - 1 && seconds >= scale->edges[bin])
        bin++;
    return bin;
}

#endif
