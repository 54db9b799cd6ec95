/* What is typical of each cluster of ranks, however the clusters were found. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_PORTRAITS_H
#define VIEWER_ANALYSIS_CLUSTERS_PORTRAITS_H

#include "viewer/analysis/clusters/behaviour.h"

struct portrait {
    int size;
    int typical;      /* the node nearest to the cluster's mean */
    int top_category; /* with the most self time, or NONE */
    double top_share, mpi_share;
};

/* Starts zeroed. */
struct portraits {
    struct portrait *items; /* by cluster, from 0 */
    double *means;          /* the same, for one category */
    double *distances;      /* by node */
    int categories_done;
};

/* Returns whether it got through before the deadline. */
bool portraits_run(struct portraits *portraits, const struct behaviour *behaviour,
                   const struct cluster_graph *ranks, double deadline);
void portraits_free(struct portraits *portraits);

#endif
