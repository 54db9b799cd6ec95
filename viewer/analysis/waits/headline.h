/* What the headlines of Waits and Path have in common. */
#ifndef VIEWER_ANALYSIS_WAITS_HEADLINE_H
#define VIEWER_ANALYSIS_WAITS_HEADLINE_H

#include "viewer/analysis/waits/finder.h"

/* Some waiting, and how much of it is in waits no longer than the clocks' largest error. */
struct doubt {
    double waited, within_error;
};

/* The finder must be done. */
void doubt_add(struct doubt *doubt, const struct wait_finder *finder, struct slog2_span wait);

/* "Within the clock error of 10.0 µs: " if that holds for most of the waiting; else empty. */
struct sentence doubt_preface(const struct doubt *doubt, const struct wait_finder *finder);

/* Of a table of timelines, the largest share first: ", and 35.2% on rank 1" if the next is nearly
 * as large; else empty. `link` is the word before its name. */
struct sentence near_tie(const struct table *table, int share_column,
                         const struct timelines *timelines, const char *link, int decimals);

#endif
