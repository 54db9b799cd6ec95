#include "slog2/print/sweep.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"

static int compare_items(const void *left, const void *right)
{
    const struct item *a = left;
    const struct item *b = right;
    if (sort_key_precedes(&a->key, &b->key))
        return -1;
    return sort_key_precedes(&b->key, &a->key) || a->index > b->index ? 1 : -1;
}

static void reverse(struct item *items, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        struct item item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
    for (size_t i = 0; i < count; i++) {
        items[i].key.time *= -1;
        items[i].key.other_time *= -1;
    }
}

/* A falling order is a rising one read backwards, so within a node its ties are reversed too. */
static struct queue queue_of(const struct sweep *sweep, const struct slog2_node *node,
                             enum slog2_list list)
{
    struct order order = sweep->selection.order;
    struct order rising = {.by_end = order.by_end};
    size_t count = sweep->selection.omits[list] ? 0 : slog2_node_drawable_count(node, list);
    struct item *items = must_allocate(count, sizeof *items);
    for (size_t i = 0; i < count; i++) {
        struct slog2_drawable drawable;
        slog2_node_drawable(node, list, i, &drawable);
        struct sort_key key = sort_key_of(sweep->descent.printer->file, &drawable, rising);
        items[i] = (struct item){key, node, (uint32_t)i, false};
    }
    if (order.by_end)
        qsort(items, count, sizeof *items, compare_items);
    if (order.falling)
        reverse(items, count);
    return (struct queue){.items = items, .count = count};
}

static void add_node(struct sweep *sweep, const struct slog2_node *node, struct slog2_node *owned)
{
    struct level *level = &sweep->levels[slog2_node_head(node)->depth];
    struct open_node open = {.node = node, .owned = owned};
    open.queues[0] = queue_of(sweep, node, SLOG2_EVENTS_AND_ARROWS);
    open.queues[1] = queue_of(sweep, node, SLOG2_STATES_AND_COMPOSITES);
    if (slog2_node_head(node)->depth <= sweep->selection.lowest_depth)
        open.children_passed = slog2_node_child_count(node);
    must_append(level->nodes, level->count, level->room) = open;
}

static void close_node(struct open_node *open)
{
    free(open->queues[0].items);
    free(open->queues[1].items);
    slog2_node_free(open->owned);
}

static struct slog2_span span_of(const struct sweep *sweep, const struct slog2_node_head *head)
{
    return order_span(sweep->selection.order, head->span);
}

/* The first unread child that touches the window, or NULL. */
static const struct slog2_node_head *next_child(const struct sweep *sweep, struct open_node *open)
{
    size_t count = slog2_node_child_count(open->node);
    for (; open->children_passed < count; open->children_passed++) {
        size_t passed = open->children_passed;
        const struct slog2_node_head *child = slog2_node_child(
            open->node, sweep->selection.order.falling ? count - 1 - passed : passed);
        if (spans_touch(span_of(sweep, child), sweep->window))
            return child;
    }
    return NULL;
}

/* Reads the next node below `depth`, if there is one and it starts by `time`. */
static bool open_child(struct sweep *sweep, int depth, double time)
{
    const struct level *level = &sweep->levels[depth];
    for (size_t i = 0; i < level->count; i++) {
        const struct slog2_node_head *child = next_child(sweep, &level->nodes[i]);
        if (!child)
            continue;
        if (span_of(sweep, child).start > time)
            return false;
        level->nodes[i].children_passed++;
        struct slog2_node *node = descent_read(&sweep->descent, child);
        if (node)
            add_node(sweep, node, node);
        return true;
    }
    return false;
}

static bool open_lowest_child(struct sweep *sweep)
{
    for (int depth = sweep->selection.lowest_depth + 1; depth <= sweep->top_depth; depth++)
        if (open_child(sweep, depth, INFINITY))
            return true;
    return false;
}

/* A slice stretches over any gap before its leaf: the root's early start, or a damaged node. */
static double end_of_next_leaf(struct sweep *sweep)
{
    const struct level *leaves = &sweep->levels[sweep->selection.lowest_depth];
    size_t seen = 0;
    do {
        for (; seen < leaves->count; seen++) {
            double end = span_of(sweep, slog2_node_head(leaves->nodes[seen].node)).end;
            if (end > sweep->slice.start)
                return end;
        }
    } while (open_lowest_child(sweep));
    return INFINITY;
}

/* In true time, a span owns the starts in [start, end) and the ends in (start, end]. */
static bool is_before(struct order order, double time, double bound)
{
    return order.by_end != order.falling ? time <= bound : time < bound;
}

static void fill_queue(const struct sweep *sweep, struct queue *queue)
{
    const struct selection *selection = &sweep->selection;
    struct item *items = queue->items;
    size_t present = 0;
    for (size_t i = 0; i < queue->present && !selection->touching; i++)
        if (sort_key_reach(&items[i].key) >= sweep->slice.start)
            items[present++] = items[i];

    for (; queue->next < queue->count; queue->next++) {
        struct item item = items[queue->next];
        bool on_edge = selection->touching && sweep->finished && item.key.time == sweep->slice.end;
        if (!is_before(selection->order, item.key.time, sweep->slice.end) && !on_edge)
            break;
        item.done =
            !selection->touching && is_before(selection->order, item.key.time, sweep->window.start);
        if (sort_key_reach(&item.key) >= sweep->window.start)
            items[present++] = item;
    }
    queue->present = present;
}

static bool is_spent(const struct sweep *sweep, struct open_node *open)
{
    return span_of(sweep, slog2_node_head(open->node)).end < sweep->slice.start &&
           open->queues[0].next == open->queues[0].count &&
           open->queues[1].next == open->queues[1].count && !next_child(sweep, open);
}

static void close_spent_nodes(const struct sweep *sweep, struct level *level)
{
    size_t kept = 0;
    for (size_t i = 0; i < level->count; i++)
        if (is_spent(sweep, &level->nodes[i]))
            close_node(&level->nodes[i]);
        else
            level->nodes[kept++] = level->nodes[i];
    level->count = kept;
}

bool sweep_advance(struct sweep *sweep)
{
    if (sweep->finished)
        return false;
    sweep->slice.start = sweep->slice.end;
    for (int depth = sweep->selection.lowest_depth; depth <= sweep->top_depth; depth++)
        close_spent_nodes(sweep, &sweep->levels[depth]);

    sweep->slice.end = fmin(end_of_next_leaf(sweep), sweep->window.end);
    sweep->finished = sweep->slice.end == sweep->window.end;
    for (int depth = sweep->top_depth; depth >= sweep->selection.lowest_depth; depth--) {
        while (open_child(sweep, depth, sweep->slice.end))
            continue;
        const struct level *level = &sweep->levels[depth];
        for (size_t i = 0; i < level->count; i++) {
            fill_queue(sweep, &level->nodes[i].queues[0]);
            fill_queue(sweep, &level->nodes[i].queues[1]);
        }
    }
    return true;
}

void sweep_begin(struct sweep *sweep, struct printer *printer, const struct selection *selection)
{
    struct slog2_span window = order_span(selection->order, printer_window(printer));
    int top_depth = root_depth(printer->file);
    *sweep = (struct sweep){
        .descent =
            descent_begin(printer, selection->order.falling, selection->quiet ? -1 : top_depth),
        .selection = *selection,
        .window = window,
        .slice = {window.start, window.start},
        .levels = must_allocate((size_t)top_depth + 1, sizeof *sweep->levels),
        .top_depth = top_depth,
    };
    add_node(sweep, slog2_root(printer->file), NULL);
}

void sweep_end(struct sweep *sweep)
{
    for (int depth = 0; depth <= sweep->top_depth; depth++) {
        for (size_t i = 0; i < sweep->levels[depth].count; i++)
            close_node(&sweep->levels[depth].nodes[i]);
        free(sweep->levels[depth].nodes);
    }
    free(sweep->levels);
    descent_end(&sweep->descent);
}
