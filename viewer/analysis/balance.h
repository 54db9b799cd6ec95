/* How evenly the timelines are loaded, and which stand out. */
#ifndef VIEWER_ANALYSIS_BALANCE_H
#define VIEWER_ANALYSIS_BALANCE_H

#include "viewer/analysis/timelines.h"

enum { MOST_OUTLIERS = 4 };

/* An outlier is this part of the median away from it. */
#define OUTLIER_MARGIN 0.25

struct outliers {
    int timelines[MOST_OUTLIERS]; /* the furthest from the median first */
    int count;
};

struct balance {
    double *busy; /* by timeline, as a share of the range */
    /* The rest compares the timelines that work between calls, or all if none does. */
    int compared;
    double median;
    int busiest, idlest;
    int far_above; /* how many are busier than the median by an outlier's margin */
    struct outliers outliers;
};

/* Takes seconds by timeline, within the range. The caller frees `busy`. */
void balance_weigh(struct balance *balance, const struct timelines *timelines,
                   struct slog2_span range, const double *in_calls, const double *in_states);

bool outliers_include(const struct outliers *outliers, int timeline);

#endif
