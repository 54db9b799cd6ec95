#include "slog2/write/tree.h"

#include <math.h>
#include <stdlib.h>

#include "common/limits.h"
#include "slog2/write/nodes.h"

enum {
    /* A leaf's previews are stored about twice on the way up, so leaves 8 times their size keep
     * all previews to a fifth of the file. */
    LEAF_OVER_PREVIEWS = 8,
    LIKELY_PREVIEWS = 384, /* bytes for a timeline with a few states and a few peers */
    SMALLEST_LEAF = 64 << 10,
    LARGEST_LEAF = 24 << 20,
    OVERFULL = 4, /* how far a leaf may grow to keep drawables of one end time together */
    LATE_ALLOWANCE = 1 << 20, /* bytes that a node takes of what belonged in closed ones */
};

/* MPE's readers lose what lies exactly on the root's edges, so it is this much wider. */
#define MARGIN 1e-9

void tree_start(struct tree *tree, struct tree_plan plan, struct tallies *tallies,
                struct spool *out, struct error *err)
{
    *tree = (struct tree){.plan = plan, .tallies = tallies, .out = out, .err = err, .top = -1};
    tree->directory.path = out->path;
    tree->leaf_size = EMPTY_NODE_SIZE;
    int32_t position = plan.first_leaf;
    for (int depth = 0; depth < MOST_LEVELS; depth++, position /= plan.children_per_node)
        tree->levels[depth].position = position;
}

void tree_free(struct tree *tree)
{
    for (struct level *level = tree->levels; level < tree->levels + MOST_LEVELS; level++) {
        pile_free(&level->lists[0]);
        pile_free(&level->lists[1]);
        free(level->children.data);
        free(level->child_heads.items);
        tally_set_free(&level->tallies);
    }
    free(tree->extents.heads.items);
    free(tree->gathered);
    spool_close(&tree->directory);
    sort_space_free(&tree->space);
    *tree = (struct tree){0};
}

static bool close_into_parent(struct tree *tree, int depth, double end)
{
    struct slog2_node_head head;
    if (!write_node(tree, depth, end, &head))
        return false;
    if (depth == tree->top)
        tree->levels[++tree->top].start = head.span.start;
    return enter_child(tree, &head);
}

static bool close_full_nodes(struct tree *tree, int depth)
{
    for (; tree->levels[depth].child_heads.count == (size_t)tree->plan.children_per_node; depth++)
        if (!close_into_parent(tree, depth, tree->end))
            return false;
    return true;
}

static size_t within_leaf_sizes(size_t size)
{
    return size < SMALLEST_LEAF ? SMALLEST_LEAF : size > LARGEST_LEAF ? LARGEST_LEAF : size;
}

int64_t likely_leaf_size(int64_t timelines)
{
    return (int64_t)within_leaf_sizes((size_t)timelines * LIKELY_PREVIEWS * LEAF_OVER_PREVIEWS);
}

static size_t leaf_limit(const struct tree *tree)
{
    if (tree->plan.leaf_size > 0)
        return (size_t)tree->plan.leaf_size;
    size_t wanted = within_leaf_sizes(tree->tallies->preview_size * LEAF_OVER_PREVIEWS);
    return wanted > tree->plan.least_leaf_size ? wanted : tree->plan.least_leaf_size;
}

static void note_leaf_limit(struct tree *tree)
{
    if (leaf_limit(tree) > tree->largest_leaf_limit)
        tree->largest_leaf_limit = leaf_limit(tree);
}

static bool close_leaf(struct tree *tree)
{
    note_leaf_limit(tree);
    tree->leaf_size = EMPTY_NODE_SIZE;
    return close_into_parent(tree, 0, tree->end) && close_full_nodes(tree, 1);
}

static bool is_overfull(const struct tree *tree)
{
    size_t limit = leaf_limit(tree);
    return tree->leaf_size > OVERFULL * (limit > SMALLEST_LEAF ? limit : SMALLEST_LEAF);
}

/* Drawables that end together stay together: MPE's readers lose equal ones on different levels. */
static bool must_close_leaf(const struct tree *tree, struct slog2_span span, size_t size)
{
    return tree->leaf_size + size > leaf_limit(tree) && tree->leaf_size > EMPTY_NODE_SIZE &&
           (span.end > tree->end || is_overfull(tree));
}

/* The lowest open node from `depth` up that can take it. */
static int climb(struct tree *tree, int depth, struct slog2_span span, size_t late_size)
{
    while (depth < tree->top && span.start < tree->levels[depth].start)
        depth++;
    struct level *level = &tree->levels[depth];
    if (depth > 0 && late_size > 0 && (level->late_size += late_size) > LATE_ALLOWANCE)
        return TREE_TOO_LATE;
    if (node_size(level) > LARGEST_NODE) {
        node_too_large(tree);
        return TREE_FAILED;
    }
    level->start = min_double(level->start, span.start);
    return depth;
}

/* Above the slabs is room for all that crosses an edge, but for little that belonged in another. */
static int turn_away(struct tree *tree, struct slog2_span span, size_t size)
{
    struct slog2_span bounds = tree->plan.bounds;
    bool is_misplaced =
        bounds.start <= bounds.end && (span.end < bounds.start || span.start > bounds.end);
    return is_misplaced && (tree->misplaced_size += size) > LATE_ALLOWANCE ? TREE_TOO_LATE
                                                                           : TREE_OUTSIDE;
}

static void open_first_leaf(struct tree *tree, double earliest)
{
    tree->top = 0;
    tree->levels[0].start = tree->end =
        tree->plan.first_leaf > 0 ? tree->plan.bounds.start : earliest;
}

int tree_choose_depth(struct tree *tree, struct slog2_span span, size_t size)
{
    if (span.start < tree->plan.bounds.start || span.end > tree->plan.bounds.end)
        return turn_away(tree, span, size);
    if (tree->top < 0)
        open_first_leaf(tree, span.start);
    if (tree->levels[0].position == tree->plan.last_leaf) {
        if (is_overfull(tree))
            return TREE_TOO_LATE;
    } else if (must_close_leaf(tree, span, size) && !close_leaf(tree)) {
        return TREE_FAILED;
    }
    tree->sure_leaf_limit = leaf_limit(tree);
    tree->end = max_double(tree->end, span.end);
    double leaf_start = tree->levels[0].start;
    return span.start >= leaf_start ? 0 : climb(tree, 0, span, span.end < leaf_start ? size : 0);
}

static double just_after(double time)
{
    return max_double(time + MARGIN, nextafter(time, INFINITY));
}

static bool close_root(struct tree *tree, int lowest, double end, struct slog2_node_head *root)
{
    for (int depth = lowest; depth < tree->top; depth++)
        if (!close_into_parent(tree, depth, end))
            return false;
    double *start = &tree->levels[tree->top].start;
    *start = -just_after(-*start);
    return write_node(tree, tree->top, end, root);
}

bool tree_close(struct tree *tree, struct slog2_node_head *root)
{
    note_leaf_limit(tree);
    return close_root(tree, 0, just_after(tree->end), root);
}

bool tree_close_slab(struct tree *tree, double end, bool is_last, struct slog2_node_head *root)
{
    if (tree->top < 0)
        open_first_leaf(tree, end);
    note_leaf_limit(tree);
    end = is_last ? just_after(max_double(end, tree->end)) : end;
    for (int depth = 0; depth < tree->plan.depth; depth++)
        if (!close_into_parent(tree, depth, end))
            return false;
    int64_t start;
    if (!write_node(tree, tree->plan.depth, end, root) || !flush_nodes(tree, &start))
        return false;
    root->block.offset = settled_offset(root->block.offset, start);
    return true;
}

bool tree_reach_slab(struct tree *tree, const struct slog2_node_head *slab)
{
    if (tree->top < 0) {
        tree->top = slab->depth + 1;
        tree->levels[tree->top].start = slab->span.start;
    }
    bool closed = close_full_nodes(tree, slab->depth + 1);
    tree->end = slab->span.end;
    return closed;
}

int tree_choose_upper_depth(struct tree *tree, const struct slog2_node_head *slab,
                            struct slog2_span span, size_t size)
{
    /* MPE's readers lose what ends after the last leaf. */
    if (span.end > slab->span.end)
        return TREE_TOO_LATE;
    return climb(tree, slab->depth + 1, span, span.start > slab->span.start ? size : 0);
}

bool tree_close_upper(struct tree *tree, struct slog2_node_head *root)
{
    return close_root(tree, tree->plan.depth + 1, tree->end, root);
}
