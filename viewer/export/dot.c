#include "viewer/export/dot.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/clusters/clusters.h"

/* With more edges, their labels would hide the graph. */
enum { MOST_LABELLED_EDGES = 48 };

static const char *const fills[] = {"#dbe9f6", "#fde4cd", "#d9f0d3", "#f6dbe9",
                                    "#e6dff3", "#fdf5c4", "#d2efee", "#e8e2d8"};

static enum cluster_table graph_for(int table)
{
    if (table == CLUSTERS_OF_STATES || table == CLUSTERS_STATE_EDGES)
        return CLUSTERS_OF_STATES;
    return table == CLUSTERS_BY_BEHAVIOUR ? CLUSTERS_BY_BEHAVIOUR : CLUSTERS_BY_DEPENDENCY;
}

/* In a label, Graphviz reads backslash escapes and HTML entities. */
static void put_label(struct output *out, const char *text)
{
    struct output safe = {0};
    output_safe_text(&safe, text);
    output_text(out, "label=\"");
    for (size_t i = 0; i < safe.size; i++) {
        if (safe.text[i] == '"' || safe.text[i] == '\\')
            output_char(out, '\\');
        output_char(out, safe.text[i]);
        if (safe.text[i] == '&')
            output_text(out, "amp;");
    }
    output_char(out, '"');
    output_close(&safe);
}

static int compare_by_cluster(const void *left, const void *right, void *context)
{
    const struct cluster_node *nodes = context;
    int a = *(const int *)left;
    int b = *(const int *)right;
    return nodes[a].cluster != nodes[b].cluster ? nodes[a].cluster - nodes[b].cluster : a - b;
}

static void begin_cluster(struct output *out, int cluster)
{
    output_format(out, "  subgraph cluster_%d {\n", cluster);
    output_format(out, "    label=\"cluster %d\"; style=\"rounded,filled\"; color=\"%s\";\n",
                  cluster, fills[(size_t)(cluster - 1) % COUNT_OF(fills)]);
}

static void put_clusters(struct output *out, const struct cluster_graph *graph)
{
    int *order = must_allocate((size_t)graph->node_count, sizeof *order);
    for (int i = 0; i < graph->node_count; i++)
        order[i] = i;
    qsort_r(order, (size_t)graph->node_count, sizeof *order, compare_by_cluster, graph->nodes);
    for (int i = 0; i < graph->node_count; i++) {
        const struct cluster_node *node = &graph->nodes[order[i]];
        if (i == 0 || graph->nodes[order[i - 1]].cluster != node->cluster)
            begin_cluster(out, node->cluster);
        output_format(out, "    n%d [", order[i]);
        put_label(out, node->name);
        output_text(out, "];\n");
        if (i + 1 == graph->node_count || graph->nodes[order[i + 1]].cluster != node->cluster)
            output_text(out, "  }\n");
    }
    free(order);
}

static void put_edge(struct output *out, const struct cluster_graph *graph,
                     const struct cluster_edge *edge, double most_messages)
{
    output_format(out, "  n%d -> n%d [messages=%.0f, bytes=%.0f, penwidth=%.2f", edge->from,
                  edge->to, edge->messages, edge->bytes,
                  0.5 + 2.5 * edge->messages / most_messages);
    if (graph->edge_count <= MOST_LABELLED_EDGES)
        output_format(out, ", label=\" %s\"", count_text(edge->messages).text);
    if (graph->nodes[edge->from].cluster != graph->nodes[edge->to].cluster)
        output_text(out, ", style=dashed");
    output_text(out, "];\n");
}

static void put_opening(struct output *out, const struct trace *trace, enum cluster_table shown)
{
    char *title = must_format("%s: %s", trace->name,
                              shown == CLUSTERS_OF_STATES      ? "states by dependency"
                              : shown == CLUSTERS_BY_BEHAVIOUR ? "ranks by behaviour"
                                                               : "ranks by dependency");
    output_text(out, "digraph clusters {\n  graph [fontname=Helvetica, labelloc=t, ");
    put_label(out, title);
    output_text(out,
                "];\n"
                "  node [fontname=Helvetica, shape=box, style=\"rounded,filled\", "
                "fillcolor=white];\n"
                "  edge [fontname=Helvetica, fontsize=10, color=\"#555555\", arrowsize=0.7];\n");
    free(title);
}

bool dot_write(struct dot *dot, struct output *out, const struct study *study, int table,
               double deadline)
{
    const struct cluster_graph *graph = clusters_graph(study, graph_for(table));
    if (dot->edges_written == 0) {
        put_opening(out, study->question.trace, graph_for(table));
        put_clusters(out, graph);
        for (size_t i = 0; i < graph->edge_count; i++)
            dot->most_messages = max_double(dot->most_messages, graph->edges[i].messages);
    }
    while (dot->edges_written < graph->edge_count) {
        put_edge(out, graph, &graph->edges[dot->edges_written++], dot->most_messages);
        if (clock_seconds() > deadline)
            return false;
    }
    output_text(out, "}\n");
    return true;
}
