#include "viewer/analysis/seek.h"

#include <stdlib.h>

#include "common/memory.h"

/* An arrow is found only when its category is asked for. */
static bool takes_category(const struct seek *seek, int category)
{
    if (seek->category != NONE)
        return category == seek->category;
    return seek->trace->categories[category].topology != SLOG2_ARROW && !seek->hidden[category];
}

struct finder *seek_finder(const struct seek *seek)
{
    bool *alone = NULL;
    if (seek->timeline != NONE) {
        alone = must_allocate((size_t)seek->timelines->count, sizeof *alone);
        alone[seek->timeline] = true;
    }
    struct finder *finder =
        finder_new(&(struct find){0}, seek->trace, seek->timelines, alone ? alone : seek->allowed);
    for (int i = 0; i < seek->trace->category_count; i++)
        finder->categories[i] = takes_category(seek, i);
    free(alone);
    return finder;
}

bool seek_neighbour(const struct seek *seek, const struct occurrence *from, bool backwards,
                    struct occurrence *found)
{
    struct finder *finder = seek_finder(seek);
    /* It stands for all arrows that differ in their receiver alone. */
    struct hit origin = {*from, backwards ? NONE : INT32_MAX, false};
    struct hunt hunt =
        hunt_start(seek->trace, finder, backwards ? HUNT_EARLIER : HUNT_LATER, origin);
    while (!trace_gives_up(seek->trace) && !hunt_run(&hunt, -INFINITY))
        continue;
    hunt_free(&hunt);
    if (hunt.has_best)
        *found = hunt.best.what;
    finder_free(finder);
    return hunt.has_best;
}

static bool seek_around(const struct seek *seek, struct occurrence inner, bool stop_at_call,
                        struct occurrence *found)
{
    struct finder *finder = seek_finder(seek);
    finder->shortest = span_length(inner.span);
    struct slog2_query_options options = {
        .range = {inner.span.start, inner.span.start}, .wants = finder_wants, .context = finder};
    struct slog2_query *query = trace_query(seek->trace, options);
    bool any = false;
    for (const struct slog2_item *item; (item = trace_await(seek->trace, query));) {
        if (item->kind != SLOG2_ITEM_DRAWABLE || !finder_takes(finder, &item->drawable) ||
            item->drawable.category->topology != SLOG2_STATE)
            continue;
        struct occurrence state = trace_occurrence(seek->trace, &item->drawable);
        if (!span_covers(state.span, inner.span) || !occurs_before(&state, &inner) ||
            (any && occurs_before(&state, found)))
            continue;
        *found = state;
        any = true;
        if (stop_at_call && seek->trace->categories[state.category].class != CALL_NONE)
            break;
    }
    slog2_query_close(query);
    finder_free(finder);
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
