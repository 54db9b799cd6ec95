/* Clusters by dependency, on graphs whose answer is known. Every run is cut into the least slices.
 */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "tests/support/unit.h"
#include "viewer/analysis/clusters/dependency.h"

struct sample {
    struct cluster_graph graph;
    size_t edge_room;
    struct dependency found;
};

static struct sample sample_of(int nodes)
{
    return (struct sample){
        .graph = {.nodes = must_allocate((size_t)nodes, sizeof(struct cluster_node)),
                  .node_count = nodes}};
}

static void link_nodes(struct sample *sample, int from, int to, double messages)
{
    must_append(sample->graph.edges, sample->graph.edge_count, sample->edge_room) =
        (struct cluster_edge){from, to, messages, 0};
}

static void link_ring(struct sample *sample, int first, int count, double messages)
{
    for (int i = 0; i < count; i++)
        link_nodes(sample, first + i, first + (i + 1) % count, messages);
}

static int cluster_count(struct sample *sample, int wanted)
{
    sample->found = (struct dependency){0};
    while (!dependency_run(&sample->found, &sample->graph, wanted, 0))
        continue;
    return sample->graph.cluster_count;
}

static int cluster(const struct sample *sample, int node)
{
    return sample->graph.nodes[node].cluster;
}

static void sample_free(struct sample *sample)
{
    free(sample->graph.nodes);
    free(sample->graph.edges);
}

static double plain_modularity(const struct sample *sample)
{
    const struct cluster_graph *graph = &sample->graph;
    double *degrees = must_allocate((size_t)graph->cluster_count + 1, sizeof *degrees);
    double total = 0;
    double inside = 0;
    for (const struct cluster_edge *edge = graph->edges; edge < graph->edges + graph->edge_count;
         edge++) {
        total += edge->messages;
        inside += cluster(sample, edge->from) == cluster(sample, edge->to) ? edge->messages : 0;
        degrees[cluster(sample, edge->from)] += edge->messages;
        degrees[cluster(sample, edge->to)] += edge->messages;
    }
    double modularity = inside / total;
    for (int i = 1; i <= graph->cluster_count; i++)
        modularity -= pow(degrees[i] / (2 * total), 2);
    free(degrees);
    return modularity;
}

/* Of the messages, one in ten may go anywhere. */
static void talk_in_groups(struct sample *sample, const int *groups, uint64_t *seed)
{
    uint32_t nodes = (uint32_t)sample->graph.node_count;
    for (uint32_t message = 0; message < 20 * nodes * nodes; message++) {
        int from = (int)(message % nodes);
        bool anywhere = random_below(seed, 10) == 0;
        int to;
        do
            to = (int)random_below(seed, nodes);
        while (to == from || (!anywhere && groups[to] != groups[from]));
        link_nodes(sample, from, to, 1);
    }
}

TEST(random_groups_are_found_again)
{
    for (uint64_t round = 0; round < 100; round++) {
        uint64_t seed = round;
        int count = 2 + (int)(round % 3);
        int nodes = 4 * count + (int)random_below(&seed, 40);
        int groups[64] = {0};
        for (int node = 0; node < nodes; node++)
            groups[node] =
                node < 4 * count ? node % count : (int)random_below(&seed, (uint32_t)count);
        struct sample sample = sample_of(nodes);
        talk_in_groups(&sample, groups, &seed);
        int found = cluster_count(&sample, 0);
        require(found == count, "round %d: %d clusters for %d", (int)round, found, count);
        for (int node = 0; node < nodes; node++)
            require(cluster(&sample, node) == groups[node] + 1, "round %d, node %d", (int)round,
                    node);
        assert_true(fabs(sample.found.modularity - plain_modularity(&sample)) < 1e-9);
        sample_free(&sample);
    }
}

TEST(two_long_rings_with_a_weak_link_stay_whole)
{
    for (int length = 3; length <= 100; length++) {
        struct sample sample = sample_of(2 * length);
        link_ring(&sample, 0, length, 100);
        link_ring(&sample, length, length, 100);
        link_nodes(&sample, 1, length + 2, 5);
        require(cluster_count(&sample, 0) == 2, "rings of %d", length);
        for (int node = 0; node < 2 * length; node++)
            assert_int_equal(cluster(&sample, node), 1 + node / length);
        sample_free(&sample);
    }
}

TEST(a_large_ring_falls_into_equal_arcs)
{
    enum { NODES = 16384 };
    struct sample sample = sample_of(NODES);
    link_ring(&sample, 0, NODES, 7);
    int arcs = cluster_count(&sample, 0);
    assert_in_range(arcs, 64, 128);
    assert_int_equal(cluster_count(&sample, 4), 4);
    for (int node = 0; node < NODES; node++)
        assert_int_equal(cluster(&sample, node), 1 + node / (NODES / 4));
    sample_free(&sample);
}

TEST(a_master_and_its_workers_are_one)
{
    struct sample sample = sample_of(16384);
    for (int worker = 1; worker < sample.graph.node_count; worker++)
        link_nodes(&sample, 0, worker, 1 + worker % 5);
    assert_int_equal(cluster_count(&sample, 0), 1);
    sample_free(&sample);
}

TEST(noise_in_an_all_to_all_makes_no_groups)
{
    enum { NODES = 200 };
    uint64_t seed = 1;
    struct sample sample = sample_of(NODES);
    for (int i = 0; i < NODES * NODES; i++)
        link_nodes(&sample, i / NODES, i % NODES, 90 + random_below(&seed, 20));
    assert_int_equal(cluster_count(&sample, 0), 1);
    assert_int_equal(cluster_count(&sample, 3), 3);
    sample_free(&sample);
}

TEST(components_are_never_merged_and_the_silent_come_last)
{
    struct sample sample = sample_of(7);
    link_nodes(&sample, 1, 4, 3);
    link_nodes(&sample, 5, 2, 3);
    link_nodes(&sample, 6, 6, 3);
    const int expected[] = {4, 1, 2, 4, 1, 2, 3};
    for (int wanted = 0; wanted <= 3; wanted++) {
        assert_int_equal(cluster_count(&sample, wanted), 4);
        for (int node = 0; node < 7; node++)
            assert_int_equal(cluster(&sample, node), expected[node]);
    }
    assert_int_equal(cluster_count(&sample, 1000), 6);
    sample_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_groups_are_found_again),
        cmocka_unit_test(two_long_rings_with_a_weak_link_stay_whole),
        cmocka_unit_test(a_large_ring_falls_into_equal_arcs),
        cmocka_unit_test(a_master_and_its_workers_are_one),
        cmocka_unit_test(noise_in_an_all_to_all_makes_no_groups),
        cmocka_unit_test(components_are_never_merged_and_the_silent_come_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
