/* The clusters as tables and pages. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/clusters/work.h"

static const struct column rank_columns[] = {
    {"rank", "rank", UNIT_TIMELINE, 0},
    {"behaviour_cluster", "behaviour", UNIT_NUMBER, 0},
    {"dependency_cluster", "dependency", UNIT_NUMBER, 0},
};

enum { INSIDE_MESSAGES = 7 };

static const struct column rank_cluster_columns[] = {
    {"cluster", "cluster", UNIT_NUMBER, 0},       {"size", "size", UNIT_COUNT, 0},
    {"members", "members", UNIT_TEXT, 0},         {"typical_rank", "typical", UNIT_TIMELINE, 1},
    {"mpi_share", "in MPI", UNIT_SHARE, 2},       {"top_state", "most in", UNIT_CATEGORY, 3},
    {"top_share", "of time", UNIT_SHARE, 3},      {"inside_messages", "msgs inside", UNIT_COUNT, 1},
    {"across_messages", "across", UNIT_COUNT, 1}, {"inside_bytes", "bytes inside", UNIT_BYTES, 4},
    {"across_bytes", "across", UNIT_BYTES, 4},
};

static const struct column state_cluster_columns[] = {
    {"cluster", "cluster", UNIT_NUMBER, 0},       {"size", "size", UNIT_COUNT, 2},
    {"members", "states", UNIT_TEXT, 0},          {"inside_messages", "msgs inside", UNIT_COUNT, 1},
    {"across_messages", "across", UNIT_COUNT, 1}, {"inside_bytes", "bytes inside", UNIT_BYTES, 3},
    {"across_bytes", "across", UNIT_BYTES, 3},
};

enum { EDGE_MESSAGES = 4 };

static const struct column rank_edge_columns[] = {
    {"sender", "from", UNIT_TIMELINE, 0},     {"receiver", "to", UNIT_TIMELINE, 0},
    {"sender_cluster", NULL, UNIT_NUMBER, 0}, {"receiver_cluster", NULL, UNIT_NUMBER, 0},
    {"messages", "messages", UNIT_COUNT, 0},  {"size_bytes", "bytes", UNIT_BYTES, 1},
};

static const struct column state_edge_columns[] = {
    {"sender", "sent in", UNIT_TEXT, 0},      {"receiver", "received in", UNIT_TEXT, 0},
    {"sender_cluster", NULL, UNIT_NUMBER, 0}, {"receiver_cluster", NULL, UNIT_NUMBER, 0},
    {"messages", "messages", UNIT_COUNT, 0},  {"size_bytes", "bytes", UNIT_BYTES, 1},
};

const struct table_layout cluster_layouts[CLUSTER_TABLES] = {
    [CLUSTERS_RANKS] = TABLE_LAYOUT("ranks", rank_columns),
    [CLUSTERS_BY_BEHAVIOUR] = TABLE_LAYOUT("behaviour", rank_cluster_columns),
    [CLUSTERS_BY_DEPENDENCY] = TABLE_LAYOUT("dependency", rank_cluster_columns),
    [CLUSTERS_OF_STATES] = TABLE_LAYOUT("states", state_cluster_columns),
    [CLUSTERS_RANK_EDGES] = TABLE_LAYOUT("edges", rank_edge_columns),
    [CLUSTERS_STATE_EDGES] = TABLE_LAYOUT("state_edges", state_edge_columns),
};

const struct page cluster_pages[CLUSTER_PAGES] = {
    {"by behaviour", {{FORM_LIST, CLUSTERS_BY_BEHAVIOUR, NONE, false}}},
    {"by dependency", {{FORM_LIST, CLUSTERS_BY_DEPENDENCY, NONE, false}}},
    {"user states",
     {{FORM_LIST, CLUSTERS_OF_STATES, NONE, false},
      {FORM_LIST, CLUSTERS_STATE_EDGES, EDGE_MESSAGES, true}}},
};

struct roster {
    int *nodes; /* in rising order */
    int count;
    double messages[2], bytes[2]; /* inside, and across in either direction */
};

/* By cluster, from 0. */
static struct roster *make_rosters(const struct cluster_graph *graph)
{
    struct roster *rosters = must_allocate((size_t)graph->cluster_count, sizeof *rosters);
    for (int node = 0; node < graph->node_count; node++)
        rosters[graph->nodes[node].cluster - 1].count++;
    for (int i = 0; i < graph->cluster_count; i++)
        rosters[i] = (struct roster){.nodes = must_allocate((size_t)rosters[i].count, sizeof(int))};
    for (int node = 0; node < graph->node_count; node++) {
        struct roster *roster = &rosters[graph->nodes[node].cluster - 1];
        roster->nodes[roster->count++] = node;
    }
    for (size_t i = 0; i < graph->edge_count; i++) {
        const struct cluster_edge *edge = &graph->edges[i];
        struct roster *from = &rosters[graph->nodes[edge->from].cluster - 1];
        struct roster *to = &rosters[graph->nodes[edge->to].cluster - 1];
        bool across = from != to;
        from->messages[across] += edge->messages;
        from->bytes[across] += edge->bytes;
        to->messages[1] += across ? edge->messages : 0;
        to->bytes[1] += across ? edge->bytes : 0;
    }
    return rosters;
}

static double list_ranks(struct table *table, const struct timelines *timelines,
                         const struct cluster_graph *graph, const struct roster *roster)
{
    size_t room = ((size_t)roster->count + 1) * ((size_t)timelines->label_length + 4);
    char *text = must_allocate(room, 1);
    int *members = must_allocate((size_t)roster->count, sizeof *members);
    for (int i = 0; i < roster->count; i++)
        members[i] = graph->nodes[roster->nodes[i]].subject;
    timelines_list(timelines, members, roster->count, text, room);
    double value = table_text(table, "%s", text);
    free(members);
    free(text);
    return value;
}

static double list_states(struct table *table, const struct cluster_graph *graph,
                          const struct roster *roster)
{
    size_t room = 1;
    for (int i = 0; i < roster->count; i++)
        room += strlen(graph->nodes[roster->nodes[i]].name) + 2;
    char *text = must_allocate(room, 1);
    char *end = text;
    for (int i = 0; i < roster->count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? ", " : ""), graph->nodes[roster->nodes[i]].name);
    double value = table_text(table, "%s", text);
    free(text);
    return value;
}

static void add_rank_clusters(struct table *table, const struct timelines *timelines,
                              const struct cluster_graph *graph, const struct portraits *portraits)
{
    struct roster *rosters = make_rosters(graph);
    for (int i = 0; i < graph->cluster_count; i++) {
        const struct roster *roster = &rosters[i];
        const struct portrait *portrait = &portraits->items[i];
        int typical = graph->nodes[portrait->typical].subject;
        table_add(table, place_of(typical, NONE),
                  (double[]){i + 1, roster->count, list_ranks(table, timelines, graph, roster),
                             typical, portrait->mpi_share, value_of(portrait->top_category),
                             portrait->top_share, roster->messages[0], roster->messages[1],
                             roster->bytes[0], roster->bytes[1]});
        free(roster->nodes);
    }
    free(rosters);
}

/* The longest occurrence of any of the cluster's states. */
static struct place place_of_states(const struct clusters_work *work, const struct roster *roster)
{
    const struct book *longest = NULL;
    for (int i = 0; i < roster->count; i++) {
        int category = work->states.nodes[roster->nodes[i]].subject;
        const struct book *book = category == NONE ? NULL : work->ledger->books[category];
        if (book && book->longest > (longest ? longest->longest : 0))
            longest = book;
    }
    return longest ? place_of_occurrence(work->question->timelines, longest->longest_call)
                   : place_of(NONE, work->states.nodes[roster->nodes[roster->count - 1]].subject);
}

static void add_state_clusters(struct table *table, const struct clusters_work *work)
{
    struct roster *rosters = make_rosters(&work->states);
    for (int i = 0; i < work->states.cluster_count; i++) {
        const struct roster *roster = &rosters[i];
        table_add(table, place_of_states(work, roster),
                  (double[]){i + 1, roster->count, list_states(table, &work->states, roster),
                             roster->messages[0], roster->messages[1], roster->bytes[0],
                             roster->bytes[1]});
        free(roster->nodes);
    }
    free(rosters);
}

static double node_value(struct table *table, const struct cluster_node *node)
{
    bool is_text = table->layout->columns[0].unit == UNIT_TEXT;
    return is_text ? table_text(table, "%s", node->name) : node->subject;
}

static void add_edges(struct table *table, const struct timelines *timelines,
                      const struct cluster_graph *graph, const struct flows *flows)
{
    const struct cluster_edge *edge = graph->edges;
    for (int sender = 0; graph->edge_count > 0 && sender < flows->node_count; sender++)
        for (size_t i = 0; i < flows->from[sender].count; i++, edge++) {
            const struct cluster_node *from = &graph->nodes[edge->from];
            const struct cluster_node *to = &graph->nodes[edge->to];
            table_add(table, flow_place(&flows->from[sender].items[i], timelines),
                      (double[]){node_value(table, from), node_value(table, to), from->cluster,
                                 to->cluster, edge->messages, edge->bytes});
        }
}

static void add_ranks(struct table *table, const struct clusters_work *work)
{
    for (int i = 0; i < work->ranks.node_count; i++) {
        const struct cluster_node *node = &work->ranks.nodes[i];
        table_add(table, place_of(node->subject, NONE),
                  (double[]){node->subject, work->alike.nodes[i].cluster,
                             work->ranks.edge_count > 0 ? (double)node->cluster : (double)NAN});
    }
}

static double share_inside(const struct table *clusters, double messages)
{
    double inside = 0;
    for (size_t row = 0; row < clusters->row_count; row++)
        inside += table_value(clusters, row, INSIDE_MESSAGES);
    return inside / messages;
}

static void say_counts(const struct clusters_work *work, struct answer *answer)
{
    int alike = work->alike.cluster_count;
    const char *plural = alike == 1 ? "" : "s";
    if (work->ranks.edge_count == 0) {
        answer_say(answer, "%d cluster%s by behaviour. %s", alike, plural,
                   intake_why_none(&work->intake, work->question));
        return;
    }
    char states[48] = "";
    if (work->states.cluster_count > 0)
        snprintf(states, sizeof states, ", %d of user states", work->states.cluster_count);
    double inside =
        share_inside(&answer->tables[CLUSTERS_BY_DEPENDENCY], work->intake.counted.messages);
    answer_say(answer, "%d cluster%s by behaviour, %d by dependency (%s of messages inside)%s.",
               alike, plural, work->ranks.cluster_count, percent_text(inside, 0).text, states);
}

static void add_caveats(const struct clusters_work *work, struct answer *answer)
{
    const char *noun = work->question->timelines->noun;
    int wanted = work->question->clusters;
    if (wanted > 0 && work->among_ranks.components > wanted)
        answer_caveat(answer, "No message joins %d groups of %ss, so they are not merged to %d.",
                      work->among_ranks.components, noun, wanted);
    if (work->among_ranks.silent > 0 && work->ranks.edge_count > 0)
        answer_caveat(answer, "Cluster %d by dependency is the %ss without messages.",
                      work->ranks.cluster_count, noun);
    if (work->ranks.edge_count > 0 && work->states.node_count == 0)
        answer_caveat(answer, "No message is sent or received inside a user state.");
    if (work->behaviour->misfits > 0)
        answer_caveat(answer, "There are over %d behaviours, so %d of the %ss joined the nearest.",
                      MOST_LEADERS, work->behaviour->misfits, noun);
    intake_caveats(&work->intake, work->question, answer);
}

void clusters_tabulate(void *context, struct answer *answer)
{
    const struct clusters_work *work = context;
    const struct timelines *timelines = work->question->timelines;
    struct table *tables = answer->tables;
    if (!work->done)
        return;
    add_ranks(&tables[CLUSTERS_RANKS], work);
    add_rank_clusters(&tables[CLUSTERS_BY_BEHAVIOUR], timelines, &work->alike,
                      &work->alike_portraits);
    if (work->ranks.edge_count > 0)
        add_rank_clusters(&tables[CLUSTERS_BY_DEPENDENCY], timelines, &work->ranks,
                          &work->rank_portraits);
    add_state_clusters(&tables[CLUSTERS_OF_STATES], work);
    add_edges(&tables[CLUSTERS_RANK_EDGES], timelines, &work->ranks, &work->flows);
    add_edges(&tables[CLUSTERS_STATE_EDGES], timelines, &work->states, &work->tasks.flows);
    say_counts(work, answer);
    add_caveats(work, answer);
}
