/* Groups of ranks that behave alike, and of ranks or user states that depend on each other. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_CLUSTERS_H
#define VIEWER_ANALYSIS_CLUSTERS_CLUSTERS_H

#include "viewer/analysis/study.h"

enum cluster_table {
    CLUSTERS_RANKS, /* each rank's two clusters */
    CLUSTERS_BY_BEHAVIOUR,
    CLUSTERS_BY_DEPENDENCY,
    CLUSTERS_OF_STATES,
    CLUSTERS_RANK_EDGES,
    CLUSTERS_STATE_EDGES,
    CLUSTER_TABLES,
};

struct cluster_node {
    const char *name; /* a timeline's label or a state's name; it lives as long as the study */
    int subject;      /* that timeline or category; NONE for the time outside any user state */
    int cluster;      /* from 1 */
};

/* All messages from one node to another, or to itself. */
struct cluster_edge {
    int from, to; /* in `nodes` */
    double messages, bytes;
};

struct cluster_graph {
    struct cluster_node *nodes; /* in order of subject */
    struct cluster_edge *edges; /* in order of `from`, then of `to` */
    int node_count, cluster_count;
    size_t edge_count;
};

/* The graph behind CLUSTERS_BY_BEHAVIOUR, CLUSTERS_BY_DEPENDENCY or CLUSTERS_OF_STATES, in a study
 * of clusters_analysis. It lives as long as the study, and is NULL until that is done. */
const struct cluster_graph *clusters_graph(const struct study *study, enum cluster_table table);

#endif
