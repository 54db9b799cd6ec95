/* The ranks of some timelines, as --ranks takes them. */
#ifndef VIEWER_EXPORT_RANK_LIST_H
#define VIEWER_EXPORT_RANK_LIST_H

#include "viewer/analysis/timelines.h"

/* "0-15,32", for the caller to free. `members` is by timeline; NULL stands for all. */
char *rank_list(const struct timelines *timelines, const bool *members);

#endif
