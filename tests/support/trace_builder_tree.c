/* Plans the tree as the reference does: leaves of equal bytes, cut at end times, and each
 * drawable in the lowest node that covers it. */
#include <math.h>
#include <stdlib.h>

#include "tests/support/trace_builder_parts.h"

enum { EMPTY_NODE_BYTES = 46 };

static struct built_primitive *primitives_of(struct built_drawable *drawable, size_t *count)
{
    *count = drawable->member_count > 0 ? drawable->member_count : 1;
    return drawable->member_count > 0 ? drawable->members : &drawable->self;
}

struct state_link {
    struct built_primitive *state;
    const struct state_link *outer;
};

static int by_line_and_start(const void *left, const void *right)
{
    const struct built_primitive *a = ((const struct state_link *)left)->state;
    const struct built_primitive *b = ((const struct state_link *)right)->state;
    return a->lines[0] != b->lines[0] ? ORDER(a->lines[0], b->lines[0]) : built_by_start(a, b);
}

static void subtract_nested_states(struct state_link *links, size_t count)
{
    qsort(links, count, sizeof *links, by_line_and_start);
    for (size_t i = 0; i < count; i++) {
        struct built_primitive *state = links[i].state;
        const struct state_link *outer = i > 0 ? &links[i - 1] : NULL;
        while (outer &&
               (outer->state->lines[0] != state->lines[0] || outer->state->end < state->end))
            outer = outer->outer;
        links[i].outer = outer;
        state->self_time = state->end - state->start;
        if (outer)
            outer->state->self_time = fmax(0, outer->state->self_time - state->self_time);
    }
}

static void find_self_times(struct builder *b)
{
    struct state_link *links = NULL;
    size_t link_count = 0;
    for (size_t i = 0; i < b->drawable_count; i++) {
        size_t count;
        struct built_primitive *primitives = primitives_of(&b->drawables[i], &count);
        for (size_t k = 0; k < count; k++)
            if (primitives[k].topology == BUILT_STATE)
                BUILT_APPEND(links, link_count) = (struct state_link){&primitives[k], NULL};
    }
    if (links)
        subtract_nested_states(links, link_count);
    free(links);
}

static int by_end(const void *left, const void *right)
{
    const struct built_primitive *a = left;
    const struct built_primitive *b = right;
    return a->end != b->end ? ORDER(a->end, b->end) : ORDER(b->start, a->start);
}

static size_t size_of(const struct built_primitive *primitive)
{
    return 8 + primitive->info_size + 12 * primitive->vertex_count;
}

static void make_leaves(struct builder *b)
{
    struct built_node leaf = {.start = INFINITY};
    for (size_t i = 0; i < b->drawable_count; i++)
        leaf.start = fmin(leaf.start, b->drawables[i].self.start);
    size_t bytes = EMPTY_NODE_BYTES;
    for (size_t i = 0; i < b->drawable_count; i++) {
        const struct built_drawable *drawable = &b->drawables[i];
        size_t size = 1 + size_of(&drawable->self);
        for (size_t k = 0; k < drawable->member_count; k++)
            size += size_of(&drawable->members[k]);
        if (leaf.drawable_count > 0 && bytes + size > (size_t)b->leaf_size) {
            BUILT_APPEND(b->nodes, b->node_count) = leaf;
            leaf = (struct built_node){
                .position = leaf.position + 1, .start = leaf.end, .first_drawable = i};
            bytes = EMPTY_NODE_BYTES;
        }
        bytes += drawable->self.start >= leaf.start ? size : 0;
        leaf.drawable_count++;
        leaf.end = drawable->self.end;
    }
    BUILT_APPEND(b->nodes, b->node_count) = leaf;
}

static void make_parent(struct builder *b, size_t first_child, size_t child_count)
{
    struct built_node parent = b->nodes[first_child];
    const struct built_node *last = &b->nodes[first_child + child_count - 1];
    parent.depth++;
    parent.position /= b->children_per_node;
    parent.end = last->end;
    parent.first_child = first_child;
    parent.child_count = child_count;
    parent.drawable_count = last->first_drawable + last->drawable_count - parent.first_drawable;
    BUILT_APPEND(b->nodes, b->node_count) = parent;
}

static void make_inner_nodes(struct builder *b)
{
    size_t fan_out = (size_t)b->children_per_node;
    for (size_t level = 0; b->node_count - level > 1;) {
        size_t level_end = b->node_count;
        for (size_t i = level; i < level_end; i += fan_out)
            make_parent(b, i, level_end - i < fan_out ? level_end - i : fan_out);
        level = level_end;
    }
}

static void find_depths(struct builder *b)
{
    for (size_t i = b->node_count; i-- > 0;) {
        const struct built_node *node = &b->nodes[i];
        struct built_drawable *drawables = &b->drawables[node->first_drawable];
        for (size_t k = 0; k < node->drawable_count; k++)
            if (drawables[k].self.start >= node->start)
                drawables[k].depth = node->depth;
    }
}

void builder_plan_tree(struct builder *b)
{
    built_require(b->drawable_count > 0, "a drawable");
    built_require(b->children_per_node >= 2, "at least two children per node");
    b->node_count = 0;
    qsort(b->drawables, b->drawable_count, sizeof *b->drawables, by_end);
    find_self_times(b);
    make_leaves(b);
    make_inner_nodes(b);
    find_depths(b);
}

struct built_primitive *builder_subtree(const struct builder *b, const struct built_node *node,
                                        size_t *count)
{
    struct built_primitive *all = built_grow(NULL, 0, sizeof *all);
    *count = 0;
    for (size_t i = 0; i < node->drawable_count; i++) {
        struct built_drawable *drawable = &b->drawables[node->first_drawable + i];
        size_t primitive_count;
        const struct built_primitive *primitives = primitives_of(drawable, &primitive_count);
        for (size_t k = 0; drawable->depth <= node->depth && k < primitive_count; k++)
            BUILT_APPEND(all, *count) = primitives[k];
    }
    return all;
}
