/* Greedy merging of a weighted graph's nodes, until each component is one cluster.
 *
 * Two clusters' affinity is the weight between them over what their degrees would give by chance.
 * Merging them raises modularity just if it is above 1. The pair with the most goes first: unlike
 * the plain gain, that does not let large clusters swallow small ones, and a cluster's order of
 * preference does not change as it grows, so a hub with many neighbours stays cheap. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_MERGING_H
#define VIEWER_ANALYSIS_CLUSTERS_MERGING_H

#include <stdbool.h>

struct merge {
    int a, b; /* a node of each cluster */
    double affinity;
    double gain; /* in modularity */
    int number;  /* in the order in which they were found */
};

struct merge_list {
    struct merge *items; /* by falling affinity; each after those that made its two clusters */
    int count;
    double modularity; /* before the first */
};

struct merging;

struct merging *merging_start(int node_count);
void merging_free(struct merging *merging);

/* Before the first run. Links have no direction, and add up. */
void merging_link(struct merging *merging, int a, int b, double weight);

/* Returns whether it got through before the deadline. */
bool merging_run(struct merging *merging, double deadline);

/* Once through. The list lives as long as the merging. */
struct merge_list merging_result(const struct merging *merging);

/* Whether the node has any link, if only to itself. */
bool merging_has_node(const struct merging *merging, int node);

#endif
