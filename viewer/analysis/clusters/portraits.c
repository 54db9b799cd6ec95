#include "viewer/analysis/clusters/portraits.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

static void start_portraits(struct portraits *portraits, const struct cluster_graph *ranks)
{
    portraits->items = must_allocate((size_t)ranks->cluster_count, sizeof *portraits->items);
    portraits->means = must_allocate((size_t)ranks->cluster_count, sizeof *portraits->means);
    portraits->distances = must_allocate((size_t)ranks->node_count, sizeof *portraits->distances);
    for (int cluster = 0; cluster < ranks->cluster_count; cluster++)
        portraits->items[cluster] = (struct portrait){.typical = NONE, .top_category = NONE};
    for (int node = 0; node < ranks->node_count; node++)
        portraits->items[ranks->nodes[node].cluster - 1].size++;
}

static void portray_category(struct portraits *portraits, const struct behaviour *behaviour,
                             const struct cluster_graph *ranks, int category)
{
    enum call_class class = behaviour->ledger->question->trace->categories[category].class;
    const struct cluster_node *nodes = ranks->nodes;
    double *means = portraits->means;
    for (int cluster = 0; cluster < ranks->cluster_count; cluster++)
        means[cluster] = 0;
    for (int node = 0; node < ranks->node_count; node++)
        means[nodes[node].cluster - 1] += behaviour_share(behaviour, nodes[node].subject, category);
    for (int cluster = 0; cluster < ranks->cluster_count; cluster++) {
        struct portrait *portrait = &portraits->items[cluster];
        means[cluster] /= portrait->size;
        portrait->mpi_share += class_is_mpi(class) ? means[cluster] : 0;
        if (means[cluster] > portrait->top_share) {
            portrait->top_share = means[cluster];
            portrait->top_category = category;
        }
    }
    for (int node = 0; node < ranks->node_count; node++)
        portraits->distances[node] +=
            fabs(behaviour_share(behaviour, nodes[node].subject, category) -
                 means[nodes[node].cluster - 1]);
}

bool portraits_run(struct portraits *portraits, const struct behaviour *behaviour,
                   const struct cluster_graph *ranks, double deadline)
{
    if (!portraits->items)
        start_portraits(portraits, ranks);
    while (portraits->categories_done < behaviour->category_count) {
        portray_category(portraits, behaviour, ranks,
                         behaviour->categories[portraits->categories_done++]);
        if (clock_seconds() > deadline)
            return false;
    }
    for (int node = 0; node < ranks->node_count; node++) {
        int *typical = &portraits->items[ranks->nodes[node].cluster - 1].typical;
        /* The margin leaves a tie, as between the two ranks of a pair, to the lower. */
        if (*typical == NONE || portraits->distances[node] < portraits->distances[*typical] - 1e-12)
            *typical = node;
    }
    return true;
}

void portraits_free(struct portraits *portraits)
{
    free(portraits->items);
    free(portraits->means);
    free(portraits->distances);
}
