#include "viewer/analysis/clusters/behaviour.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

/* The share of its time that a rank may spend otherwise than its leader. */
#define ALIKE 0.05

struct behaviour *behaviour_start(const struct ledger *ledger)
{
    const struct trace *trace = ledger->question->trace;
    struct behaviour *behaviour = must_allocate(1, sizeof *behaviour);
    behaviour->ledger = ledger;
    behaviour->categories = must_allocate((size_t)trace->category_count, sizeof(int));
    for (int category = 0; category < trace->category_count; category++)
        if (ledger->books[category] && trace->categories[category].topology == SLOG2_STATE)
            behaviour->categories[behaviour->category_count++] = category;
    behaviour->shares =
        must_allocate((MOST_LEADERS + 1) * ((size_t)behaviour->category_count + 1), sizeof(double));
    return behaviour;
}

void behaviour_free(struct behaviour *behaviour)
{
    if (!behaviour)
        return;
    free(behaviour->categories);
    free(behaviour->shares);
    free(behaviour);
}

static double *shares_at(const struct behaviour *behaviour, int leader)
{
    return &behaviour->shares[(size_t)leader * ((size_t)behaviour->category_count + 1)];
}

static void read_shares(const struct behaviour *behaviour, int timeline, double *shares)
{
    double left = 1;
    for (int i = 0; i < behaviour->category_count; i++) {
        shares[i] = behaviour_share(behaviour, timeline, behaviour->categories[i]);
        left -= shares[i];
    }
    shares[behaviour->category_count] = left;
}

static double distance(const struct behaviour *behaviour, const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i <= behaviour->category_count; i++)
        sum += fabs(a[i] - b[i]);
    return sum / 2;
}

static int find_leader(struct behaviour *behaviour, int timeline)
{
    int own = behaviour->leader_count;
    double distances[MOST_LEADERS] = {0};
    int nearest = 0;
    read_shares(behaviour, timeline, shares_at(behaviour, own));
    for (int leader = 0; leader < own; leader++) {
        distances[leader] =
            distance(behaviour, shares_at(behaviour, own), shares_at(behaviour, leader));
        if (distances[leader] < ALIKE)
            return leader;
        if (distances[leader] < distances[nearest])
            nearest = leader;
    }
    if (own == MOST_LEADERS) {
        behaviour->misfits++;
        return nearest;
    }
    for (int leader = 0; leader < own; leader++)
        behaviour->distances[own][leader] = behaviour->distances[leader][own] = distances[leader];
    return behaviour->leader_count++;
}

/* Merges the two that are nearest on average. `into` says where each leader's ranks have gone. */
static void merge_nearest(struct behaviour *behaviour, int *into)
{
    int count = behaviour->leader_count;
    int kept = NONE;
    int gone = NONE;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; into[a] == a && b < count; b++)
            if (into[b] == b &&
                (kept == NONE || behaviour->distances[a][b] < behaviour->distances[kept][gone])) {
                kept = a;
                gone = b;
            }
    if (kept == NONE)
        return;
    behaviour->sizes[kept] += behaviour->sizes[gone];
    double weight = (double)behaviour->sizes[gone] / behaviour->sizes[kept];
    for (int other = 0; other < count; other++) {
        double *apart = behaviour->distances[other];
        apart[kept] += weight * (apart[gone] - apart[kept]);
        behaviour->distances[kept][other] = apart[kept];
        into[other] = into[other] == gone ? kept : into[other];
    }
}

static void number_clusters(struct behaviour *behaviour, struct cluster_graph *ranks, int wanted)
{
    int into[MOST_LEADERS] = {0};
    int numbers[MOST_LEADERS] = {0};
    for (int leader = 0; leader < behaviour->leader_count; leader++)
        into[leader] = leader;
    for (int left = behaviour->leader_count; wanted > 0 && left > wanted; left--)
        merge_nearest(behaviour, into);
    for (int leader = 0; leader < behaviour->leader_count; leader++)
        numbers[leader] = into[leader] == leader ? ++ranks->cluster_count : numbers[into[leader]];
    for (int node = 0; node < ranks->node_count; node++)
        ranks->nodes[node].cluster = numbers[ranks->nodes[node].cluster];
}

bool behaviour_run(struct behaviour *behaviour, struct cluster_graph *ranks, int wanted,
                   double deadline)
{
    while (behaviour->placed < ranks->node_count) {
        struct cluster_node *node = &ranks->nodes[behaviour->placed++];
        node->cluster = find_leader(behaviour, node->subject);
        behaviour->sizes[node->cluster]++;
        if (clock_seconds() > deadline)
            return false;
    }
    number_clusters(behaviour, ranks, wanted);
    return true;
}
