#include "sync/fit.h"

#include <math.h>
#include <stdlib.h>

#include "common/heap.h"
#include "common/memory.h"

/* Above any real error, so that one-way traffic is a path only where there is no other. */
#define ONE_WAY_COST 1e9

struct neighbours {
    uint32_t *clocks;
    size_t count, room;
};

struct graph {
    const struct evidence *evidence;
    struct fit *fit;
    double tick;
    struct hull *hulls;            /* by route, over all time */
    struct neighbours *neighbours; /* by clock */
    double *costs;
    bool *settled;
};

static void connect(struct graph *graph, struct evidence *evidence)
{
    for (size_t place = 0; place < evidence->part_count; place++) {
        struct route_part *part = &evidence->parts[place];
        hull_tighten(&part->hull);
        for (size_t i = 0; i < part->hull.count; i++)
            hull_add(&graph->hulls[part->route], part->hull.points[i]);
    }
    for (size_t i = 0; i < evidence->route_count; i++) {
        struct route route = evidence->routes[i];
        hull_tighten(&graph->hulls[i]);
        struct neighbours *from = &graph->neighbours[route.from];
        struct neighbours *to = &graph->neighbours[route.to];
        must_append(from->clocks, from->count, from->room) = route.to;
        if (evidence_route(evidence, route.to, route.from) == KEY_ABSENT)
            must_append(to->clocks, to->count, to->room) = route.from;
    }
}

static const struct hull *hull_between(const struct graph *graph, uint32_t from, uint32_t to)
{
    static const struct hull none;
    uint32_t route = evidence_route(graph->evidence, from, to);
    return route == KEY_ABSENT ? &none : &graph->hulls[route];
}

/* The clock's line by way of one that is settled. Errors add along the way. */
static struct clock_fit fit_through(const struct graph *graph, uint32_t clock, uint32_t via)
{
    const struct clock_fit *known = &graph->fit->clocks[via];
    struct clock_fit fit = {.origin = graph->fit->clocks[clock].origin, .via = via};
    fit.polygon = polygon_of(hull_between(graph, via, clock), hull_between(graph, clock, via),
                             fit.origin, graph->tick);
    struct corner step = fit.polygon.centre;
    struct corner error = fit.polygon.error;
    double elapsed = fit.origin + step.offset - known->origin;
    fit.line.offset = step.offset + known->line.offset + known->line.skew * elapsed;
    fit.line.skew = (1 + step.skew) * (1 + known->line.skew) - 1;
    fit.error = (struct corner){INFINITY, INFINITY};
    if (isfinite(error.offset) && isfinite(known->error.offset)) {
        double fastest = 1 + fabs(known->line.skew) + known->error.skew;
        fit.error.offset =
            known->error.offset + known->error.skew * fabs(elapsed) + fastest * error.offset;
        fit.error.skew = known->error.skew * (1 + fabs(step.skew)) + fastest * error.skew;
    }
    return fit;
}

/* The widest that the polygon is at either end of the clock's messages. */
static double cost_of(const struct clock_fit *fit, struct clock_span span)
{
    const struct polygon *polygon = &fit->polygon;
    double widest = polygon->count > 0 ? 0 : ONE_WAY_COST;
    for (size_t i = 0; i < 2 * polygon->count; i++) {
        struct corner corner = polygon->corners[i / 2];
        double elapsed = (i % 2 ? span.last : span.first) - fit->origin;
        widest = max_double(widest, fabs(corner.offset - polygon->centre.offset +
                                         (corner.skew - polygon->centre.skew) * elapsed));
    }
    return widest + polygon->slack;
}

static void offer(struct graph *graph, struct heap *frontier, uint32_t clock, uint32_t via)
{
    struct clock_fit fit = fit_through(graph, clock, via);
    struct clock_fit *best = &graph->fit->clocks[clock];
    double cost = graph->costs[via] + cost_of(&fit, graph->evidence->clocks[clock]);
    if (cost >= graph->costs[clock]) {
        free(fit.polygon.corners);
        return;
    }
    free(best->polygon.corners);
    *best = fit;
    graph->costs[clock] = cost;
    if (!heap_push(frontier, (struct heap_entry){cost, 0, clock, best}))
        out_of_memory();
}

static void spread_from(struct graph *graph, uint32_t root)
{
    struct heap frontier = {0};
    graph->costs[root] = 0;
    for (uint32_t clock = root;;) {
        const struct neighbours *neighbours = &graph->neighbours[clock];
        for (size_t i = 0; !graph->settled[clock] && i < neighbours->count; i++)
            if (!graph->settled[neighbours->clocks[i]])
                offer(graph, &frontier, neighbours->clocks[i], clock);
        graph->settled[clock] = true;
        if (frontier.count == 0)
            break;
        clock = (uint32_t)((struct clock_fit *)heap_pop(&frontier) - graph->fit->clocks);
    }
    free(frontier.entries);
}

static void follow_paths(struct fit *fit, struct evidence *evidence, uint32_t reference,
                         double tick)
{
    size_t count = fit->count;
    struct graph graph = {evidence,
                          fit,
                          tick,
                          must_allocate(evidence->route_count, sizeof *graph.hulls),
                          must_allocate(count, sizeof *graph.neighbours),
                          must_allocate(count, sizeof *graph.costs),
                          must_allocate(count, sizeof *graph.settled)};
    connect(&graph, evidence);
    for (size_t i = 0; i < count; i++)
        graph.costs[i] = INFINITY;
    fit->clocks[reference].error = (struct corner){0, 0};
    spread_from(&graph, reference);
    /* A group that never talks to the reference can still agree within itself. */
    for (uint32_t clock = 0; clock < count; clock++)
        if (!graph.settled[clock])
            spread_from(&graph, clock);

    for (size_t i = 0; i < evidence->route_count; i++)
        free(graph.hulls[i].points);
    for (size_t i = 0; i < count; i++)
        free(graph.neighbours[i].clocks);
    free(graph.hulls);
    free(graph.neighbours);
    free(graph.costs);
    free(graph.settled);
}

struct fit fit_clocks(struct evidence *evidence, uint32_t reference, const double *origins,
                      double tick)
{
    evidence_know_clock(evidence, reference);
    struct fit fit = {.clocks = must_allocate(evidence->clock_count, sizeof *fit.clocks),
                      .count = evidence->clock_count};
    for (uint32_t i = 0; i < fit.count; i++)
        fit.clocks[i] = (struct clock_fit){
            .origin = origins ? origins[i] : 0, .error = {INFINITY, INFINITY}, .via = i};
    follow_paths(&fit, evidence, reference, tick);
    adjust_jointly(&fit, evidence, reference, tick);
    return fit;
}

void fit_free(struct fit *fit)
{
    for (size_t i = 0; i < fit->count; i++)
        free(fit->clocks[i].polygon.corners);
    free(fit->clocks);
}
