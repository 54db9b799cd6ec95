/* A survey's categories in order of one measure. */
#ifndef VIEWER_ANALYSIS_RANKING_H
#define VIEWER_ANALYSIS_RANKING_H

#include "viewer/analysis/survey.h"

enum measure { BY_SELF, BY_INCLUSIVE, BY_CALLS, BY_NAME, BY_SHAPE, BY_INDEX, BY_DRAWN };

struct ranking {
    int *categories; /* the caller frees it */
    int count;
};

/* Largest first; names and indices rise; states come before arrows and events. Leaves out preview
 * categories that hold no time. */
struct ranking rank_categories(const struct trace *trace, const struct survey *survey,
                               enum measure measure);

/* By category, for the caller to free: 0 for the one with the fewest calls, and so on. */
int *rank_rarity(const struct trace *trace, const struct survey *survey);

#endif
