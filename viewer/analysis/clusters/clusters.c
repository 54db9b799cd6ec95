/* The stages of the work: one pass over the scope, then the graphs and their clusters. */
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/clusters/work.h"

#define WORK_OF_READING 0.9

static void *start(const struct question *question)
{
    struct clusters_work *work = must_allocate(1, sizeof *work);
    struct slog2_span onwards = {question->range.start,
                                 max_double(question->range.end, question->trace->span.end)};
    work->question = question;
    work->pass = pass_over(question->trace, onwards);
    work->pass.range = question->range;
    work->ledger = ledger_start(question);
    work->flows = flows_start(question->timelines->count);
    work->tasks = tasks_start(question, work->ledger->families);
    return work;
}

static void release(void *context)
{
    struct clusters_work *work = context;
    pass_free(&work->pass);
    tasks_free(&work->tasks);
    ledger_free(work->ledger);
    flows_free(&work->flows);
    free(work->alike.nodes);
    free(work->ranks.nodes);
    free(work->ranks.edges);
    free(work->states.nodes);
    free(work->states.edges);
    free(work->node_of);
    behaviour_free(work->behaviour);
    dependency_free(&work->among_ranks);
    dependency_free(&work->among_states);
    portraits_free(&work->alike_portraits);
    portraits_free(&work->rank_portraits);
    free(work);
}

/* Reads past the range for as long as it takes to see in which states its messages arrive. */
static bool read_scope(struct clusters_work *work, double deadline)
{
    const struct slog2_drawable *drawable;
    while ((drawable = pass_next(&work->pass, deadline))) {
        struct counted_message message;
        bool is_message = intake_read(work->question, drawable, &message, &work->intake);
        if (is_message)
            flows_add(&work->flows, message.sender, message.receiver, &message);
        tasks_add(&work->tasks, drawable, is_message ? &message : NULL);
        if (drawable->span.start <= work->question->range.end)
            ledger_add(work->ledger, drawable);
        else if (work->tasks.in_flight.count == 0)
            work->pass.done = true;
    }
    return work->pass.done;
}

static bool end_reading(struct clusters_work *work, double deadline)
{
    pass_free(&work->pass);
    if (!tasks_finish(&work->tasks, deadline))
        return false;
    ledger_finish(work->ledger);
    return true;
}

static bool sort_flows(struct clusters_work *work, double deadline)
{
    return flows_sort(&work->flows, deadline) && flows_sort(&work->tasks.flows, deadline);
}

static void add_edges(struct cluster_graph *graph, const struct flows *flows, int from,
                      const int *node_of)
{
    const struct outflow *out = &flows->from[from];
    for (size_t i = 0; i < out->count; i++) {
        const struct flow *flow = &out->items[i];
        graph->edges[graph->edge_count++] =
            (struct cluster_edge){node_of[from], node_of[flow->to], flow->messages, flow->bytes};
    }
}

static void make_rank_nodes(struct clusters_work *work)
{
    const struct timelines *timelines = work->question->timelines;
    struct cluster_graph *ranks = &work->ranks;
    work->node_of = must_allocate((size_t)timelines->count, sizeof *work->node_of);
    ranks->nodes = must_allocate((size_t)timelines->count, sizeof *ranks->nodes);
    ranks->edges = must_allocate(work->flows.count, sizeof *ranks->edges);
    for (int timeline = 0; timeline < timelines->count; timeline++) {
        work->node_of[timeline] = ranks->node_count;
        if (work->question->members[timeline])
            ranks->nodes[ranks->node_count++] =
                (struct cluster_node){timelines->items[timeline].label, timeline, 0};
    }
}

static bool make_rank_graphs(struct clusters_work *work, double deadline)
{
    if (!work->node_of)
        make_rank_nodes(work);
    while (work->senders_done < work->flows.node_count) {
        add_edges(&work->ranks, &work->flows, work->senders_done++, work->node_of);
        if (clock_seconds() > deadline)
            return false;
    }
    work->alike = work->ranks;
    work->alike.nodes =
        must_copy(work->ranks.nodes, (size_t)work->ranks.node_count, sizeof *work->ranks.nodes);
    work->behaviour = behaviour_start(work->ledger);
    return true;
}

static const char *state_name(const struct clusters_work *work, int category)
{
    return category == NONE ? "(no state)"
                            : family_name(work->ledger->families, work->question->trace, category);
}

/* Its nodes are the states that hold an end of a message. With none, it stays empty. */
static bool make_state_graph(struct clusters_work *work, double deadline)
{
    (void)deadline;
    const struct flows *flows = &work->tasks.flows;
    struct cluster_graph *states = &work->states;
    if (flows->count == 1 && flows->from[0].count == 1 && flows->from[0].items[0].to == 0)
        return true;
    bool *holds_end = must_allocate((size_t)flows->node_count, sizeof *holds_end);
    for (int from = 0; from < flows->node_count; from++)
        for (size_t i = 0; i < flows->from[from].count; i++)
            holds_end[from] = holds_end[flows->from[from].items[i].to] = true;

    int *node_of = must_allocate((size_t)flows->node_count, sizeof *node_of);
    states->nodes = must_allocate((size_t)flows->node_count, sizeof *states->nodes);
    states->edges = must_allocate(flows->count, sizeof *states->edges);
    for (int i = 0; i < flows->node_count; i++) {
        node_of[i] = states->node_count;
        if (holds_end[i])
            states->nodes[states->node_count++] =
                (struct cluster_node){state_name(work, i - 1), i - 1, 0};
    }
    for (int from = 0; from < flows->node_count; from++)
        add_edges(states, flows, from, node_of);
    free(node_of);
    free(holds_end);
    return true;
}

static bool cluster_by_behaviour(struct clusters_work *work, double deadline)
{
    return behaviour_run(work->behaviour, &work->alike, work->question->clusters, deadline);
}

static bool cluster_ranks(struct clusters_work *work, double deadline)
{
    return dependency_run(&work->among_ranks, &work->ranks, work->question->clusters, deadline);
}

static bool cluster_states(struct clusters_work *work, double deadline)
{
    return dependency_run(&work->among_states, &work->states, work->question->clusters, deadline);
}

static bool portray_alike(struct clusters_work *work, double deadline)
{
    return portraits_run(&work->alike_portraits, work->behaviour, &work->alike, deadline);
}

static bool portray_ranks(struct clusters_work *work, double deadline)
{
    return portraits_run(&work->rank_portraits, work->behaviour, &work->ranks, deadline);
}

static double run(void *context, double deadline)
{
    /* Each returns whether it got through before the deadline, and is called again if not. */
    static bool (*const stages[])(struct clusters_work *, double) = {
        read_scope,           end_reading,   sort_flows,     make_rank_graphs, make_state_graph,
        cluster_by_behaviour, cluster_ranks, cluster_states, portray_alike,    portray_ranks,
    };
    enum { STAGES = COUNT_OF(stages) };
    struct clusters_work *work = context;
    while (work->stage < STAGES && stages[work->stage](work, deadline)) {
        work->stage++;
        if (clock_seconds() > deadline)
            break;
    }
    work->done = work->stage == STAGES;
    if (work->done)
        return 1;
    return WORK_OF_READING * pass_progress(&work->pass) +
           (1 - WORK_OF_READING) * work->stage / STAGES;
}

const struct cluster_graph *clusters_graph(const struct study *study, enum cluster_table table)
{
    const struct clusters_work *work = study->work;
    if (!work->done)
        return NULL;
    return table == CLUSTERS_BY_BEHAVIOUR ? &work->alike
           : table == CLUSTERS_OF_STATES  ? &work->states
                                          : &work->ranks;
}

const struct analysis clusters_analysis = {
    .name = "clusters",
    .layouts = cluster_layouts,
    .table_count = CLUSTER_TABLES,
    .pages = cluster_pages,
    .page_count = CLUSTER_PAGES,
    .start = start,
    .run = run,
    .tabulate = clusters_tabulate,
    .release = release,
};
