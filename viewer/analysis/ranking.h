/* A survey's categories in order of one measure. */
#ifndef VIEWER_ANALYSIS_RANKING_H
#define VIEWER_ANALYSIS_RANKING_H

#include "viewer/analysis/survey.h"

enum measure { BY_SELF, BY_INCLUSIVE, BY_CALLS, BY_NAME, BY_INDEX, BY_DRAWN };

struct ranking {
    int *categories; /* the caller frees it */
    int count;
};

/* Largest first; names and indices rise. Leaves out preview categories that hold no time. */
struct ranking rank_categories(const struct trace *trace, const struct survey *survey,
                               enum measure measure);

#endif
