#include "viewer/analysis/waits/pastime.h"

#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/lane.h"
#include "viewer/analysis/waits/rules.h"

enum { PARTS = 4 };

struct watch {
    const struct trace *trace;
    const struct timelines *ranks;
    int rank;
    double *self; /* by category */
    double in_states;
};

static bool is_watched(const struct watch *watch, const struct slog2_drawable *drawable)
{
    return drawable->category->topology == SLOG2_STATE &&
           timeline_of(watch->ranks, trace_line(watch->trace, drawable->first)) == watch->rank;
}

static bool previews_watched(const struct slog2_preview *preview, void *context)
{
    return is_watched(context, &preview->outline);
}

static void spend(void *context, const struct lane *lane, const struct spell *spell)
{
    (void)lane;
    struct watch *watch = context;
    if (spell->category == NONE)
        return;
    watch->self[spell->category] += span_length(spell->span) * spell->share;
    watch->in_states += span_length(spell->span) * spell->share;
}

static void watch_span(struct trace *trace, struct watch *watch, struct slog2_span span)
{
    bool *hidden = must_allocate((size_t)trace->category_count, sizeof *hidden);
    struct lane_rules rules = {trace, hidden, span, spend, watch, NULL};
    struct lane lane = {0};
    lane_start(&lane, &rules);
    struct slog2_query *query =
        trace_query(trace, (struct slog2_query_options){.range = span,
                                                        .resolution = span_length(span) / PARTS,
                                                        .wants = previews_watched,
                                                        .context = watch});
    for (const struct slog2_item *item; (item = trace_await(trace, query));) {
        if (item->kind == SLOG2_ITEM_PREVIEW && previews_watched(&item->preview, watch))
            lane_add_preview(&lane, &rules, &item->preview);
        if (item->kind == SLOG2_ITEM_DRAWABLE && is_watched(watch, &item->drawable)) {
            struct occurrence state = trace_occurrence(trace, &item->drawable);
            lane_enter(&lane, &rules, &state);
        }
    }
    lane_finish(&lane, &rules);
    slog2_query_close(query);
    lane_free(&lane);
    free(hidden);
}

int late_rank_pastime(struct trace *trace, const struct timelines *timelines,
                      const struct wait *wait)
{
    if (wait->cause.line == NONE)
        return NONE;
    const struct timelines *ranks = process_timelines(trace, timelines);
    struct watch watch = {trace, ranks, ranks->of_line[wait->cause.line],
                          must_allocate((size_t)trace->category_count, sizeof(double)), 0};
    watch_span(trace, &watch, wait->span);
    int largest = NONE;
    double most = span_length(wait->span) - watch.in_states;
    for (int i = 0; i < trace->category_count; i++)
        if (watch.self[i] > max_double(most, 0)) {
            largest = i;
            most = watch.self[i];
        }
    free(watch.self);
    return largest;
}
