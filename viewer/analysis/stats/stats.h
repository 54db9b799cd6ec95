/* The tables of stats_analysis. */
#ifndef VIEWER_ANALYSIS_STATS_STATS_H
#define VIEWER_ANALYSIS_STATS_STATS_H

#include "viewer/analysis/stats/ledger.h"
#include "viewer/analysis/study.h"

enum stats_table { STATS_CATEGORIES, STATS_RANKS, STATS_TREE, STATS_MIX, STATS_TABLES };

/* It lives as long as the study. */
const struct ledger *stats_ledger(const struct study *study);

/* "state", "event" or "arrow". */
const char *topology_word(enum slog2_topology topology);

#endif
