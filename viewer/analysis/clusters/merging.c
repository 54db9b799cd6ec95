#include "viewer/analysis/clusters/merging.h"

#include <math.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/heap.h"
#include "common/memory.h"
#include "viewer/analysis/messages/peers.h"
#include "viewer/analysis/trace.h"

/* Affinities this close are equal, or rounding could lead the chain in a circle. */
#define CLEARLY_MORE (1 + 1e-12)

struct cluster {
    struct peers peers; /* those that were merged away stay listed */
    double *weights;    /* by position in `peers` */
    size_t weight_room;
    /* The peers by weight over their degree, then by lowest node. Their growth only lowers that,
     * so an entry is put right when it comes to the top. Filled at first need. */
    struct heap choices;
    bool has_choices;
    double degree;
    double affinity; /* of the merge that made it */
    int lowest;
    bool is_linked, is_gone;
};

struct merging {
    struct cluster *clusters; /* each under one of its nodes */
    int node_count;
    double degrees, loops; /* sums over the graph */
    /* Each is the first choice of the one before. Two that choose each other can be merged at
     * once, since no other merge can offer either of them more. */
    int *chain;
    int chain_length, next_start;
    struct merge *merges;
    int merge_count;
    double modularity;
};

struct merging *merging_start(int node_count)
{
    struct merging *merging = must_allocate(1, sizeof *merging);
    merging->clusters = must_allocate((size_t)node_count, sizeof *merging->clusters);
    merging->chain = must_allocate((size_t)node_count, sizeof *merging->chain);
    merging->merges = must_allocate((size_t)node_count, sizeof *merging->merges);
    merging->node_count = node_count;
    for (int node = 0; node < node_count; node++)
        merging->clusters[node] = (struct cluster){.lowest = node, .affinity = INFINITY};
    return merging;
}

static void dissolve(struct cluster *cluster)
{
    peers_free(&cluster->peers);
    free(cluster->weights);
    free(cluster->choices.entries);
    *cluster = (struct cluster){.is_linked = cluster->is_linked, .is_gone = true};
}

void merging_free(struct merging *merging)
{
    if (!merging)
        return;
    for (int node = 0; node < merging->node_count; node++)
        dissolve(&merging->clusters[node]);
    free(merging->clusters);
    free(merging->chain);
    free(merging->merges);
    free(merging);
}

static struct heap_entry choice_at(const struct merging *merging, const struct cluster *cluster,
                                   size_t position)
{
    const struct cluster *peer = &merging->clusters[cluster->peers.nodes[position]];
    return (struct heap_entry){-cluster->weights[position] / peer->degree, peer->lowest,
                               (int64_t)position, NULL};
}

static void offer(const struct merging *merging, struct cluster *cluster, size_t position)
{
    if (!heap_push(&cluster->choices, choice_at(merging, cluster, position)))
        out_of_memory();
}

static void add_weight(struct merging *merging, int from, int to, double weight)
{
    struct cluster *cluster = &merging->clusters[from];
    size_t known = cluster->peers.count;
    size_t position = peers_meet(&cluster->peers, to);
    must_reserve(cluster->weights, cluster->weight_room, position + 1);
    cluster->weights[position] = weight + (position < known ? cluster->weights[position] : 0);
    if (cluster->has_choices)
        offer(merging, cluster, position);
}

void merging_link(struct merging *merging, int a, int b, double weight)
{
    merging->degrees += 2 * weight;
    merging->clusters[a].degree += weight;
    merging->clusters[b].degree += weight;
    merging->clusters[a].is_linked = merging->clusters[b].is_linked = true;
    if (a == b) {
        merging->loops += 2 * weight;
        return;
    }
    add_weight(merging, a, b, weight);
    add_weight(merging, b, a, weight);
}

static bool peer_is_gone(const struct merging *merging, const struct cluster *cluster,
                         size_t position)
{
    return merging->clusters[cluster->peers.nodes[position]].is_gone;
}

/* NONE if it has no peer left. */
static int first_choice(struct merging *merging, int node)
{
    struct cluster *cluster = &merging->clusters[node];
    for (size_t i = 0; !cluster->has_choices && i < cluster->peers.count; i++)
        if (!peer_is_gone(merging, cluster, i))
            offer(merging, cluster, i);
    cluster->has_choices = true;
    while (cluster->choices.count > 0) {
        struct heap_entry top = cluster->choices.entries[0];
        if (peer_is_gone(merging, cluster, (size_t)top.third)) {
            heap_pop(&cluster->choices);
            continue;
        }
        struct heap_entry now = choice_at(merging, cluster, (size_t)top.third);
        if (now.first == top.first)
            return cluster->peers.nodes[top.third];
        heap_replace_least(&cluster->choices, now);
    }
    return NONE;
}

/* Of two that are peers. */
static double weight_between(struct merging *merging, int a, int b)
{
    struct cluster *cluster = &merging->clusters[a];
    return cluster->weights[peers_meet(&cluster->peers, b)];
}

static double chance_weight(const struct merging *merging, int a, int b)
{
    return merging->clusters[a].degree * merging->clusters[b].degree / merging->degrees;
}

static double affinity(struct merging *merging, int a, int b)
{
    return weight_between(merging, a, b) / chance_weight(merging, a, b);
}

static void absorb(struct merging *merging, int kept, int gone)
{
    struct cluster *large = &merging->clusters[kept];
    struct cluster *small = &merging->clusters[gone];
    double excess = weight_between(merging, kept, gone) - chance_weight(merging, kept, gone);
    large->affinity =
        min_double(affinity(merging, kept, gone), min_double(large->affinity, small->affinity));
    merging->merges[merging->merge_count] = (struct merge){
        kept, gone, large->affinity, 2 * excess / merging->degrees, merging->merge_count};
    merging->merge_count++;
    large->degree += small->degree;
    large->lowest = min_int(large->lowest, small->lowest);
    for (size_t i = 0; i < small->peers.count; i++) {
        int peer = small->peers.nodes[i];
        if (peer != kept && !peer_is_gone(merging, small, i)) {
            add_weight(merging, kept, peer, small->weights[i]);
            add_weight(merging, peer, kept, small->weights[i]);
        }
    }
    dissolve(small);
}

/* Lengthens the chain, or merges its last two. */
static void follow_chain(struct merging *merging)
{
    int last = merging->chain[merging->chain_length - 1];
    int before = merging->chain_length > 1 ? merging->chain[merging->chain_length - 2] : NONE;
    int choice = first_choice(merging, last);
    if (choice == NONE) {
        dissolve(&merging->clusters[last]);
        merging->chain_length--;
    } else if (before == NONE ||
               affinity(merging, last, choice) > CLEARLY_MORE * affinity(merging, last, before)) {
        merging->chain[merging->chain_length++] = choice;
    } else {
        bool keeps_last =
            merging->clusters[last].peers.count > merging->clusters[before].peers.count;
        absorb(merging, keeps_last ? last : before, keeps_last ? before : last);
        merging->chain_length -= 2;
    }
}

static double unmerged_modularity(const struct merging *merging)
{
    double inside = merging->loops;
    for (int node = 0; node < merging->node_count; node++)
        inside -= chance_weight(merging, node, node);
    return inside / merging->degrees;
}

static int compare_merges(const void *left, const void *right)
{
    const struct merge *a = left;
    const struct merge *b = right;
    return a->affinity != b->affinity ? (a->affinity < b->affinity ? 1 : -1)
                                      : a->number - b->number;
}

bool merging_run(struct merging *merging, double deadline)
{
    if (merging->next_start == 0 && merging->chain_length == 0 && merging->merge_count == 0 &&
        merging->degrees > 0)
        merging->modularity = unmerged_modularity(merging);
    while (merging->next_start < merging->node_count) {
        if (merging->chain_length > 0)
            follow_chain(merging);
        else if (merging->clusters[merging->next_start].is_gone)
            merging->next_start++;
        else
            merging->chain[merging->chain_length++] = merging->next_start;
        if (merging->chain_length > 0 && clock_seconds() > deadline)
            return false;
    }
    qsort(merging->merges, (size_t)merging->merge_count, sizeof *merging->merges, compare_merges);
    return true;
}

struct merge_list merging_result(const struct merging *merging)
{
    return (struct merge_list){merging->merges, merging->merge_count, merging->modularity};
}

bool merging_has_node(const struct merging *merging, int node)
{
    return merging->clusters[node].is_linked;
}
