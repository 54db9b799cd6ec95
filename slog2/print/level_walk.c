#include "slog2/print/level_walk.h"

#include <stdlib.h>

#include "common/memory.h"

struct level_walk level_walk_begin(struct printer *printer, int depth, bool reports)
{
    struct level_walk walk = {
        .descent = descent_begin(printer, false, reports ? depth : -1),
        .window = printer_window(printer),
        .depth = depth,
        .path = must_allocate((size_t)root_depth(printer->file) + 1, sizeof *walk.path),
        .length = 1,
    };
    walk.path[0].node = slog2_root(printer->file);
    return walk;
}

static void go_up(struct level_walk *walk)
{
    slog2_node_free(walk->path[--walk->length].owned);
}

void level_walk_end(struct level_walk *walk)
{
    while (walk->length > 0)
        go_up(walk);
    free(walk->path);
    descent_end(&walk->descent);
}

static bool has_arrived(const struct level_walk *walk)
{
    return slog2_node_head(walk->path[walk->length - 1].node)->depth == walk->depth;
}

static void move(struct level_walk *walk)
{
    struct level_step *step = &walk->path[walk->length - 1];
    if (step->children_passed == slog2_node_child_count(step->node)) {
        go_up(walk);
        return;
    }
    const struct slog2_node_head *head = slog2_node_child(step->node, step->children_passed++);
    struct slog2_node *child =
        spans_touch(head->span, walk->window) ? descent_read(&walk->descent, head) : NULL;
    if (child)
        walk->path[walk->length++] = (struct level_step){child, child, 0};
}

const struct slog2_node *level_walk_next(struct level_walk *walk)
{
    if (walk->started && walk->length > 0)
        go_up(walk);
    walk->started = true;
    while (walk->length > 0 && !printer_stopped(walk->descent.printer)) {
        if (has_arrived(walk))
            return walk->path[walk->length - 1].node;
        move(walk);
    }
    return NULL;
}

const struct slog2_node *level_walk_parent(const struct level_walk *walk, size_t *child)
{
    if (walk->length < 2)
        return NULL;
    *child = walk->path[walk->length - 2].children_passed - 1;
    return walk->path[walk->length - 2].node;
}
