#include "viewer/analysis/waits/scout.h"

int scout_rank_at(const struct scout *scout, struct slog2_vertex vertex)
{
    return timeline_of(scout->ranks, trace_line(scout->trace, vertex));
}

enum manner scout_manner_of(const struct scout *scout, const struct slog2_category *category)
{
    return scout->types[trace_category(scout->trace, category)].manner;
}

bool has_own_states(const struct slog2_preview *preview, void *context)
{
    const struct scout *scout = context;
    return preview->outline.category->topology == SLOG2_STATE &&
           scout_rank_at(scout, preview->outline.first) == scout->rank;
}

const struct slog2_drawable *scout_next(struct scout *scout, struct slog2_query *query,
                                        double free_until, int64_t *allowance)
{
    for (const struct slog2_item *item;
         *allowance >= 0 && (item = trace_await(scout->trace, query));) {
        if (item->kind == SLOG2_ITEM_DRAWABLE)
            return &item->drawable;
        if (item->kind != SLOG2_ITEM_NODE)
            continue;
        scout->bytes += item->node.block.size;
        if (item->node.span.start > free_until)
            *allowance -= item->node.block.size;
    }
    return NULL;
}
