/* Clusters of ranks that share out their time alike. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_BEHAVIOUR_H
#define VIEWER_ANALYSIS_CLUSTERS_BEHAVIOUR_H

#include "viewer/analysis/clusters/clusters.h"
#include "viewer/analysis/stats/ledger.h"

/* The bound keeps the work linear in ranks. Past it, a rank joins the nearest leader. */
enum { MOST_LEADERS = 128 };

struct behaviour {
    const struct ledger *ledger;
    int *categories; /* those with self time */
    int category_count;
    /* For each leader and then for one rank more: each category's share, and last what is left. */
    double *shares;
    double distances[MOST_LEADERS][MOST_LEADERS];
    int sizes[MOST_LEADERS];
    int leader_count;
    int placed;  /* nodes so far */
    int misfits; /* of those, how many found neither a leader like them nor room to be one */
};

/* Of a finished ledger, which outlives it. */
struct behaviour *behaviour_start(const struct ledger *ledger);
void behaviour_free(struct behaviour *behaviour);

/* Returns whether it got through before the deadline. Then the ranks have their clusters, numbered
 * by lowest rank; no more than `wanted`, unless that is 0. */
bool behaviour_run(struct behaviour *behaviour, struct cluster_graph *ranks, int wanted,
                   double deadline);

/* The category's self time on the timeline, out of the range. */
static inline double behaviour_share(const struct behaviour *behaviour, int timeline, int category)
{
    double length = span_length(behaviour->ledger->question->range);
    return length > 0 ? ledger_self(behaviour->ledger, timeline, category) / length : 0;
}

#endif
