#include "viewer/analysis/find/hunt.h"

#include "common/clock.h"

enum { STEPS_BETWEEN_LOOKS = 1024, GLANCED_PARTS = 16 };

bool occurs_before(const struct occurrence *a, const struct occurrence *b)
{
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end;
    return a->category != b->category ? a->category < b->category : a->line < b->line;
}

static bool comes_before(const struct hit *a, const struct hit *b)
{
    if (!same_occurrence(&a->what, &b->what))
        return occurs_before(&a->what, &b->what);
    return a->peer != b->peer ? a->peer < b->peer : !a->runs_backwards && b->runs_backwards;
}

static bool precedes(enum hunt_order order, const struct hit *a, const struct hit *b)
{
    if (order == HUNT_SHORTER && span_length(a->what.span) != span_length(b->what.span))
        return span_length(a->what.span) > span_length(b->what.span);
    return order == HUNT_EARLIER ? comes_before(b, a) : comes_before(a, b);
}

static void open_query(struct hunt *hunt)
{
    double origin = hunt->from.what.span.start;
    struct slog2_query_options options = {
        .range = {hunt->order == HUNT_LATER ? origin : -HUGE_VAL,
                  hunt->order == HUNT_EARLIER ? origin : HUGE_VAL},
        .resolution = hunt->is_glancing ? span_length(hunt->trace->span) / GLANCED_PARTS : 0,
        .backwards = hunt->order == HUNT_EARLIER,
        .wants = finder_wants,
        .context = hunt->finder};
    hunt->query = trace_query(hunt->trace, options);
}

struct hunt hunt_start(struct trace *trace, struct finder *finder, enum hunt_order order,
                       struct hit from)
{
    struct hunt hunt = {.trace = trace,
                        .finder = finder,
                        .order = order,
                        .from = from,
                        .is_glancing = order == HUNT_SHORTER,
                        .reached = from.what.span.start};
    open_query(&hunt);
    return hunt;
}

void hunt_free(struct hunt *hunt)
{
    slog2_query_close(hunt->query);
    hunt->query = NULL;
}

static void consider(struct hunt *hunt, const struct slog2_drawable *drawable)
{
    hunt->reached = drawable->span.start;
    if (!finder_takes(hunt->finder, drawable))
        return;
    bool is_arrow = drawable->category->topology == SLOG2_ARROW;
    struct hit hit = {trace_occurrence(hunt->trace, drawable),
                      is_arrow ? trace_line(hunt->trace, drawable->last) : NONE,
                      is_arrow && drawable->last.time < drawable->first.time};
    if (!precedes(hunt->order, &hunt->from, &hit) ||
        (hunt->has_best && !precedes(hunt->order, &hit, &hunt->best)))
        return;
    hunt->best = hit;
    hunt->has_best = true;
    if (hunt->order == HUNT_SHORTER)
        hunt->finder->shortest = span_length(hit.what.span);
}

/* Whether the query has moved beyond everything that starts with the best so far. */
static bool is_past_best(const struct hunt *hunt, const struct slog2_item *item)
{
    double time = hunt->best.what.span.start;
    if (!hunt->has_best || hunt->order == HUNT_SHORTER)
        return false;
    if (item->kind == SLOG2_ITEM_NODE)
        return hunt->order == HUNT_EARLIER ? item->node.span.end < time
                                           : item->node.span.start > time;
    return item->kind == SLOG2_ITEM_DRAWABLE && item->drawable.span.start != time;
}

static void end_query(struct hunt *hunt)
{
    hunt_free(hunt);
    if (hunt->is_glancing) {
        hunt->is_glancing = false;
        hunt->reached = hunt->trace->span.start;
        open_query(hunt);
    }
}

bool hunt_run(struct hunt *hunt, double deadline)
{
    for (unsigned steps = 1; hunt->query; steps++) {
        const struct slog2_item *item = trace_next(hunt->trace, hunt->query);
        if (!item || is_past_best(hunt, item)) {
            end_query(hunt);
            continue;
        }
        if (item->kind == SLOG2_ITEM_DRAWABLE)
            consider(hunt, &item->drawable);
        if ((item_was_slow(item) || steps % STEPS_BETWEEN_LOOKS == 0) && clock_seconds() > deadline)
            return false;
    }
    return true;
}

double hunt_progress(const struct hunt *hunt)
{
    struct slog2_span run = hunt->trace->span;
    double origin = hunt->order == HUNT_SHORTER
                        ? run.start
                        : clamp_double(hunt->from.what.span.start, run.start, run.end);
    double covered = clamp_double(hunt->reached, run.start, run.end) - origin;
    if (hunt->is_glancing)
        return 0;
    return max_double(hunt->order == HUNT_EARLIER ? -covered : covered, 0) / span_length(run);
}
