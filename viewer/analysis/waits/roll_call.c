#include "viewer/analysis/waits/roll_call.h"

#include <math.h>

#include "common/clock.h"

enum { FIRST_REVISION_WITH_COUNTS = 6, STEPS_BETWEEN_LOOKS = 1024 };

static void count_calls(struct roll_call *roll, const struct slog2_category *category,
                        struct slog2_vertex vertex, int64_t calls)
{
    if (!is_collective(roll->types[trace_category(roll->trace, category)].manner))
        return;
    int line = trace_line(roll->trace, vertex);
    if (communicator_of(roll->seating, line) == NONE)
        return;
    if (calls < 0 || calls > INT32_MAX)
        roll->is_unsure = true;
    else
        roll->seating->seats[roll->seating->of_line[line]].calls += calls;
}

static void count_item(struct roll_call *roll, const struct slog2_item *item)
{
    if (item->kind == SLOG2_ITEM_DAMAGE)
        roll->is_unsure = true;
    if (item->kind == SLOG2_ITEM_DRAWABLE && item->drawable.span.end < roll->time)
        count_calls(roll, item->drawable.category, item->drawable.first, 1);
    if (item->kind != SLOG2_ITEM_PREVIEW || item->preview.outline.span.end >= roll->time)
        return;
    for (size_t i = 0; i < item->preview.weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(roll->trace->file, &item->preview, i);
        count_calls(roll, weight.category, item->preview.outline.first, weight.count);
    }
}

struct roll_call roll_call_start(struct trace *trace, const struct call_type *types,
                                 struct seating *seating, double time)
{
    struct roll_call roll = {trace, types, seating, time, .query = NULL};
    bool has_collectives = false;
    for (int i = 0; i < trace->category_count; i++)
        has_collectives |= is_collective(types[i].manner);
    if (!has_collectives || time <= trace->span.start)
        return roll;
    struct slog2_query_options options = {.range = {-INFINITY, time}};
    roll.reads_from_start = slog2_header(trace->file)->revision < FIRST_REVISION_WITH_COUNTS;
    if (!roll.reads_from_start)
        options.summarized = options.range;
    roll.query = trace_query(trace, options);
    return roll;
}

void roll_call_free(struct roll_call *roll)
{
    slog2_query_close(roll->query);
    roll->query = NULL;
}

bool roll_call_run(struct roll_call *roll, double deadline)
{
    for (unsigned steps = 1; roll->query; steps++) {
        const struct slog2_item *item = trace_next(roll->trace, roll->query);
        if (!item) {
            roll_call_free(roll);
            break;
        }
        count_item(roll, item);
        if ((item_was_slow(item) || steps % STEPS_BETWEEN_LOOKS == 0) && clock_seconds() > deadline)
            return false;
    }
    return true;
}
