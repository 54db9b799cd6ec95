/* What changed between two runs. */
#ifndef VIEWER_ANALYSIS_STATS_COMPARISON_H
#define VIEWER_ANALYSIS_STATS_COMPARISON_H

#include "viewer/analysis/study.h"

enum { COMPARISON_TABLES = 1 };

/* Takes two studies of stats_analysis that are done; they need not be tabulated. The answer's one
 * table, "changes", holds its own texts, and its places are in the new run. */
void compare_runs(const struct study *old_run, const struct study *new_run, struct answer *answer);

#endif
