/* What a rank did while another waited for it. */
#ifndef VIEWER_ANALYSIS_WAITS_PASTIME_H
#define VIEWER_ANALYSIS_WAITS_PASTIME_H

#include "viewer/analysis/waits/waits.h"

/* The category with the most self time on the late rank during the wait, or NONE if it was mostly
 * in no state. It reads a bounded amount, however long the wait is. */
int late_rank_pastime(struct trace *trace, const struct timelines *timelines,
                      const struct wait *wait);

#endif
