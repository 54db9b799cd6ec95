#include "viewer/analysis/waits/roll_call.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

enum { FIRST_REVISION_WITH_COUNTS = 6 };

/* A sound tree has a node or two around any time on each level. */
enum { MOST_NODES = 1024 };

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

static void count_primitive(struct roll_call *roll, const struct slog2_drawable *primitive)
{
    if (primitive->member_count == 0 && primitive->span.end < roll->time)
        count_calls(roll, primitive->category, primitive->first, 1);
}

static void count_previews(struct roll_call *roll, const struct slog2_node *node, size_t child)
{
    size_t count = slog2_node_preview_count(node, child, SLOG2_STATES_AND_COMPOSITES);
    for (size_t i = 0; i < count; i++) {
        struct slog2_preview preview;
        slog2_node_preview(node, child, SLOG2_STATES_AND_COMPOSITES, i, &preview);
        for (size_t j = 0; j < preview.weight_count; j++) {
            struct slog2_weight weight = slog2_weight_at(roll->trace->file, &preview, j);
            count_calls(roll, weight.category, preview.outline.first, weight.count);
        }
    }
}

static void count_node(struct roll_call *roll, const struct slog2_node *node)
{
    size_t count = slog2_node_drawable_count(node, SLOG2_STATES_AND_COMPOSITES);
    for (size_t i = 0; i < count; i++) {
        struct slog2_drawable drawable;
        slog2_node_drawable(node, SLOG2_STATES_AND_COMPOSITES, i, &drawable);
        if (drawable.span.start >= roll->time)
            break;
        count_primitive(roll, &drawable);
        for (struct slog2_drawable member = {0};
             slog2_next_member(roll->trace->file, &drawable, &member);)
            count_primitive(roll, &member);
    }
    for (size_t i = 0; i < slog2_node_child_count(node); i++) {
        const struct slog2_node_head *child = slog2_node_child(node, i);
        if (child->span.end < roll->time)
            count_previews(roll, node, i);
        else if (child->span.start < roll->time)
            must_append(roll->unread, roll->unread_count, roll->unread_room) = *child;
    }
}

static void read_node(struct roll_call *roll)
{
    const struct slog2_node_head *head = &roll->unread[--roll->unread_count];
    struct slog2_node *node =
        roll->nodes_read++ < MOST_NODES ? slog2_node_read(roll->trace->file, head) : NULL;
    if (!node) {
        roll->is_unsure = true;
        return;
    }
    count_node(roll, node);
    slog2_node_free(node);
}

struct roll_call roll_call_start(struct trace *trace, const struct call_type *types,
                                 struct seating *seating, double time)
{
    struct roll_call roll = {trace, types, seating, time, .pass.done = true};
    bool has_collectives = false;
    for (int i = 0; i < trace->category_count; i++)
        has_collectives |= is_collective(types[i].manner);
    if (!has_collectives || time <= trace->span.start)
        return roll;
    if (slog2_header(trace->file)->revision >= FIRST_REVISION_WITH_COUNTS)
        count_node(&roll, slog2_root(trace->file));
    else
        roll.pass =
            pass_start(trace, (struct slog2_query_options){.range = {trace->span.start, time}});
    return roll;
}

void roll_call_free(struct roll_call *roll)
{
    free(roll->unread);
    pass_free(&roll->pass);
}

bool roll_call_run(struct roll_call *roll, double deadline)
{
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&roll->pass, deadline));)
        count_primitive(roll, drawable);
    while (roll->unread_count > 0) {
        read_node(roll);
        if (clock_seconds() > deadline)
            break;
    }
    return roll->pass.done && roll->unread_count == 0;
}
