/* Clusters of a graph's nodes that exchange more messages than chance would have them. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_DEPENDENCY_H
#define VIEWER_ANALYSIS_CLUSTERS_DEPENDENCY_H

#include "viewer/analysis/clusters/clusters.h"
#include "viewer/analysis/clusters/merging.h"

/* Starts zeroed. */
struct dependency {
    struct merging *merging;
    size_t linked; /* edges so far */
    /* Once through */
    double modularity;
    int components;
    int silent; /* nodes without messages, which make the last cluster */
};

/* Returns whether it got through before the deadline. Then the graph's nodes have their clusters,
 * numbered by lowest node: `wanted` of them besides the silent, or with 0 as many as suits. */
bool dependency_run(struct dependency *dependency, struct cluster_graph *graph, int wanted,
                    double deadline);
void dependency_free(struct dependency *dependency);

#endif
