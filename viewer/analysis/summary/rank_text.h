/* Some timelines in words: "0-6, 8-15". */
#ifndef VIEWER_ANALYSIS_SUMMARY_RANK_TEXT_H
#define VIEWER_ANALYSIS_SUMMARY_RANK_TEXT_H

#include "viewer/analysis/timelines.h"

/* The timelines are in rising order, and the caller frees the text. */
char *all_ranks_text(const struct timelines *timelines, const int *listed, int count);

/* The same, but a long list ends in "and 12 more". */
char *brief_ranks_text(const struct timelines *timelines, const int *listed, int count);

#endif
