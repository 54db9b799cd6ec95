#include "viewer/analysis/clusters/dependency.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

/* Chance alone gives a dense graph about this much. */
#define LEAST_MODULARITY 0.05

/* From one merge to the next, affinity falls by at most 4 in a ring or a grid. */
#define SEAM_DROP 6.0

enum { LINKS_BETWEEN_LOOKS = 1024 };

static double modularity_after(const struct merge_list *merges, int count)
{
    double modularity = merges->modularity;
    for (int i = 0; i < count; i++)
        modularity += merges->items[i].gain;
    return modularity;
}

/* Modularity peaks where affinity falls below 1. But it cuts a long ring into arcs at places of no
 * meaning, so if a real seam follows, as between two such rings, the cut is made there. */
static int natural_merges(const struct merge_list *merges, int components)
{
    int peak = 0;
    while (peak < merges->count && merges->items[peak].affinity >= 1)
        peak++;
    if (modularity_after(merges, peak) < LEAST_MODULARITY)
        return merges->count;
    for (int i = peak; i < merges->count; i++)
        if ((i > 0 ? merges->items[i - 1].affinity : 1) > SEAM_DROP * merges->items[i].affinity)
            return i;
    return components > 1 ? merges->count : peak;
}

static int root_of(int *parents, int node)
{
    while (parents[node] != node)
        node = parents[node] = parents[parents[node]];
    return node;
}

static void number_clusters(const struct dependency *dependency, struct cluster_graph *graph,
                            const struct merge *merges, int merge_count)
{
    int *parents = must_allocate((size_t)graph->node_count, sizeof *parents);
    for (int node = 0; node < graph->node_count; node++)
        parents[node] = node;
    for (int i = 0; i < merge_count; i++) {
        int a = root_of(parents, merges[i].a);
        int b = root_of(parents, merges[i].b);
        parents[max_int(a, b)] = min_int(a, b);
    }
    graph->cluster_count = graph->node_count - dependency->silent - merge_count;
    graph->cluster_count += dependency->silent > 0;
    for (int node = 0, numbered = 0; node < graph->node_count; node++) {
        int root = root_of(parents, node);
        graph->nodes[node].cluster = !merging_has_node(dependency->merging, node)
                                         ? graph->cluster_count
                                     : root == node ? ++numbered
                                                    : graph->nodes[root].cluster;
    }
    free(parents);
}

static void cut(struct dependency *dependency, struct cluster_graph *graph, int wanted)
{
    struct merge_list merges = merging_result(dependency->merging);
    for (int node = 0; node < graph->node_count; node++)
        dependency->silent += !merging_has_node(dependency->merging, node);
    int talking = graph->node_count - dependency->silent;
    dependency->components = talking - merges.count;
    int count = wanted > 0 ? clamp_int(talking - wanted, 0, merges.count)
                           : natural_merges(&merges, dependency->components);
    dependency->modularity = modularity_after(&merges, count);
    number_clusters(dependency, graph, merges.items, count);
}

bool dependency_run(struct dependency *dependency, struct cluster_graph *graph, int wanted,
                    double deadline)
{
    if (!dependency->merging)
        dependency->merging = merging_start(graph->node_count);
    while (dependency->linked < graph->edge_count) {
        const struct cluster_edge *edge = &graph->edges[dependency->linked++];
        merging_link(dependency->merging, edge->from, edge->to, edge->messages);
        if (dependency->linked % LINKS_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return false;
    }
    if (!merging_run(dependency->merging, deadline))
        return false;
    cut(dependency, graph, wanted);
    dependency_free(dependency);
    return true;
}

void dependency_free(struct dependency *dependency)
{
    merging_free(dependency->merging);
    dependency->merging = NULL;
}
