#include "viewer/analysis/seek.h"

#include <math.h>

static bool comes_before(const struct occurrence *a, const struct occurrence *b)
{
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start;
    if (a->span.end != b->span.end)
        return a->span.end > b->span.end;
    return a->category != b->category ? a->category < b->category : a->line < b->line;
}

static bool takes_line(const struct seek *seek, struct slog2_vertex vertex)
{
    int timeline = timeline_of(seek->timelines, trace_line(seek->trace, vertex));
    if (timeline == NONE || seek->timeline != NONE)
        return timeline != NONE && timeline == seek->timeline;
    return !seek->allowed || seek->allowed[timeline];
}

/* An arrow is found only when its category is asked for. */
static bool takes_category(const struct seek *seek, const struct slog2_category *stored)
{
    int category = trace_category(seek->trace, stored);
    if (seek->category != NONE)
        return category == seek->category;
    return stored->topology != SLOG2_ARROW && !seek->hidden[category];
}

static bool may_hold_one(const struct slog2_preview *preview, void *context)
{
    const struct seek *seek = context;
    if (!takes_line(seek, preview->outline.first))
        return false;
    for (size_t i = 0; i < preview->weight_count; i++)
        if (takes_category(seek, slog2_weight_at(seek->trace->file, preview, i).category))
            return true;
    return preview->weight_count == 0;
}

static struct slog2_query *open_query(struct seek *seek, struct slog2_span range, bool backwards)
{
    struct slog2_query_options options = {
        .range = range, .backwards = backwards, .wants = may_hold_one, .context = seek};
    return trace_query(seek->trace, options);
}

static bool takes(const struct seek *seek, const struct slog2_item *item)
{
    return item->kind == SLOG2_ITEM_DRAWABLE && takes_line(seek, item->drawable.first) &&
           takes_category(seek, item->drawable.category);
}

/* Whether the query has moved beyond everything that starts at `time`. */
static bool is_past(const struct slog2_item *item, double time, bool backwards)
{
    if (item->kind == SLOG2_ITEM_NODE)
        return backwards ? item->node.span.end < time : item->node.span.start > time;
    return item->kind == SLOG2_ITEM_DRAWABLE && item->drawable.span.start != time;
}

bool seek_neighbour(const struct seek *seek, const struct occurrence *from, bool backwards,
                    struct occurrence *found)
{
    struct seek context = *seek;
    struct slog2_span onwards = {from->span.start, INFINITY};
    struct slog2_span before = {-INFINITY, from->span.start};
    struct slog2_query *query = open_query(&context, backwards ? before : onwards, backwards);
    struct occurrence origin = *from;
    bool any = false;
    for (const struct slog2_item *item; (item = trace_next(seek->trace, query));) {
        if (any && is_past(item, found->span.start, backwards))
            break;
        if (!takes(seek, item))
            continue;
        struct occurrence next = trace_occurrence(seek->trace, &item->drawable);
        bool beyond = backwards ? comes_before(&next, &origin) : comes_before(&origin, &next);
        if (beyond && (!any || comes_before(&next, found) != backwards)) {
            *found = next;
            any = true;
        }
    }
    slog2_query_close(query);
    return any;
}

static bool seek_around(const struct seek *seek, struct occurrence inner, bool stop_at_call,
                        struct occurrence *found)
{
    struct seek context = *seek;
    struct slog2_span instant = {inner.span.start, inner.span.start};
    struct slog2_query *query = open_query(&context, instant, false);
    bool any = false;
    for (const struct slog2_item *item; (item = trace_next(seek->trace, query));) {
        if (!takes(seek, item) || item->drawable.category->topology != SLOG2_STATE)
            continue;
        struct occurrence state = trace_occurrence(seek->trace, &item->drawable);
        if (!span_covers(state.span, inner.span) || !comes_before(&state, &inner) ||
            (any && comes_before(&state, found)))
            continue;
        *found = state;
        any = true;
        if (stop_at_call && seek->trace->categories[state.category].class != CALL_NONE)
            break;
    }
    slog2_query_close(query);
    return any;
}

bool seek_parent(const struct seek *seek, const struct occurrence *inner, struct occurrence *found)
{
    return seek_around(seek, *inner, false, found);
}

bool seek_state_at(const struct seek *seek, double time, struct occurrence *found)
{
    return seek_around(seek, (struct occurrence){{time, time}, INT32_MAX, 0}, true, found);
}
