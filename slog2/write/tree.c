#include "slog2/write/tree.h"

#include <math.h>
#include <stdlib.h>

#include "common/cursor.h"
#include "slog2/write/encoding.h"

enum {
    /* A leaf's previews are stored about twice on the way up, so leaves 8 times their size keep
     * all previews to a fifth of the file. */
    LEAF_OVER_PREVIEWS = 8,
    SMALLEST_LEAF = 64 << 10,
    LARGEST_LEAF = 24 << 20,
    OVERFULL = 4, /* how far a leaf may grow to keep drawables of one end time together */
    LATE_ALLOWANCE = 1 << 20, /* bytes that a node takes of what belonged in closed ones */
    DIRECTORY_CHUNK = 1024,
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
        free(level->tallies.items);
    }
    spool_close(&tree->directory);
    sort_space_free(&tree->space);
    *tree = (struct tree){0};
}

static uint8_t *store_head(uint8_t *at, const struct slog2_node_head *head)
{
    at = store_i32(store_i16(store_span(at, head->span), (int16_t)head->depth), head->position);
    return store_block(at, head->block);
}

static bool write_count(struct tree *tree, size_t count)
{
    uint8_t *at = spool_extend(tree->out, 4, tree->err);
    return at && store_i32(at, (int32_t)count);
}

/* Most records are states or messages, which two fixed moves copy without a call. */
static inline void copy_record(uint8_t *to, const uint8_t *from, size_t size)
{
    if (size < 32 || size > 48) {
        memcpy(to, from, size);
        return;
    }
    memcpy(to, from, 32);
    memcpy(to + size - 16, from + size - 16, 16);
}

static bool write_list(struct tree *tree, struct pile *list)
{
    enum { PIECE = 1024 };
    if (!pile_sort(list, &tree->space))
        return error_no_memory(tree->err);
    if (!write_count(tree, list->count))
        return false;
    for (size_t first = 0; first < list->count; first += PIECE) {
        const struct pile_entry *entries = &list->entries[first];
        size_t count = list->count - first < PIECE ? list->count - first : PIECE;
        size_t size = 0;
        for (size_t i = 0; i < count; i++)
            size += entries[i].size;
        uint8_t *at = spool_extend(tree->out, size, tree->err);
        if (!at)
            return false;
        const uint8_t *records = list->bytes.data;
        for (size_t i = 0; i < count; at += entries[i++].size)
            copy_record(at, records + entries[i].offset, entries[i].size);
    }
    pile_empty(list);
    return true;
}

static bool list_in_directory(struct tree *tree, const struct slog2_node_head *head)
{
    uint8_t *at = spool_extend(&tree->directory, NODE_HEAD_SIZE, tree->err);
    if (!at)
        return false;
    at = store_i32(store_i16(at, (int16_t)head->depth), head->position);
    store_block(store_span(at, head->span), head->block);
    tree->node_count++;
    return true;
}

static size_t node_size(const struct level *level)
{
    return EMPTY_NODE_SIZE + level->lists[0].bytes.size + level->lists[1].bytes.size +
           level->children.size;
}

static bool too_large(struct tree *tree)
{
    return error_set(tree->err, "a node of the tree would pass the format's 2 GiB: too many "
                                "drawables span one moment; leave some categories out");
}

/* Writes the open node at this depth, and leaves its subtree added up in the tallies. */
static bool write_node(struct tree *tree, int depth, double end, struct slog2_node_head *head)
{
    struct level *level = &tree->levels[depth];
    size_t size = node_size(level);
    if (size > INT32_MAX || level->position == INT32_MAX)
        return too_large(tree);
    *head = (struct slog2_node_head){
        depth, level->position, {level->start, end}, {spool_offset(tree->out), (int32_t)size}};
    uint8_t *at = spool_extend(tree->out, NODE_HEAD_SIZE, tree->err);
    if (!at || !store_head(at, head) || !write_list(tree, &level->lists[0]) ||
        !write_list(tree, &level->lists[1]) || !write_count(tree, (size_t)level->child_count) ||
        !spool_append(tree->out, level->children.data, level->children.size, tree->err) ||
        !list_in_directory(tree, head))
        return false;

    tree->largest_node = max_int(tree->largest_node, head->block.size);
    for (size_t i = 0; i < level->tallies.count; i++)
        tallies_add(tree->tallies, &level->tallies.items[i]);
    level->tallies.count = level->children.size = level->late_size = 0;
    level->child_count = 0;
    level->start = end;
    level->position++;
    return true;
}

static bool close_into_parent(struct tree *tree, int depth, double end)
{
    struct slog2_node_head head;
    if (!write_node(tree, depth, end, &head))
        return false;
    struct level *parent = &tree->levels[depth + 1];
    if (depth == tree->top) {
        parent->start = head.span.start;
        tree->top++;
    }
    uint8_t *at = bytes_extend(&parent->children, NODE_HEAD_SIZE);
    if (!at || !store_head(at, &head) ||
        !tallies_store_previews(tree->tallies, &parent->children, &tree->space) ||
        !tallies_pass_on(tree->tallies, &parent->tallies))
        return error_no_memory(tree->err);
    tallies_reset(tree->tallies);
    parent->child_count++;
    return true;
}

static size_t leaf_limit(const struct tree *tree)
{
    if (tree->plan.leaf_size > 0)
        return (size_t)tree->plan.leaf_size;
    size_t wanted = tree->tallies->preview_size * LEAF_OVER_PREVIEWS;
    return wanted < SMALLEST_LEAF ? SMALLEST_LEAF : wanted > LARGEST_LEAF ? LARGEST_LEAF : wanted;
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
    int depth = 0;
    do {
        if (!close_into_parent(tree, depth++, tree->end))
            return false;
    } while (tree->levels[depth].child_count == tree->plan.children_per_node);
    return true;
}

/* Drawables that end together stay together: MPE's readers lose equal ones on different levels. */
static bool must_close_leaf(const struct tree *tree, struct slog2_span span, size_t size)
{
    size_t limit = leaf_limit(tree);
    return tree->leaf_size + size > limit && tree->leaf_size > EMPTY_NODE_SIZE &&
           (span.end > tree->end ||
            tree->leaf_size > OVERFULL * (limit > SMALLEST_LEAF ? limit : SMALLEST_LEAF));
}

int tree_choose_depth(struct tree *tree, struct slog2_span span, size_t size)
{
    if (tree->top < 0) {
        tree->top = 0;
        tree->levels[0].start = tree->end = span.start;
    }
    if (must_close_leaf(tree, span, size) && !close_leaf(tree))
        return TREE_FAILED;
    tree->sure_leaf_limit = leaf_limit(tree);
    tree->end = max_double(tree->end, span.end);
    if (span.start >= tree->levels[0].start)
        return 0;

    int depth = 0;
    while (depth < tree->top && span.start < tree->levels[depth].start)
        depth++;
    struct level *level = &tree->levels[depth];
    if (depth > 0 && span.end < tree->levels[0].start &&
        (level->late_size += size) > LATE_ALLOWANCE)
        return TREE_TOO_LATE;
    if (node_size(level) > INT32_MAX) {
        too_large(tree);
        return TREE_FAILED;
    }
    level->start = min_double(level->start, span.start);
    return depth;
}

bool tree_close(struct tree *tree, struct slog2_node_head *root)
{
    note_leaf_limit(tree);
    double end = max_double(tree->end + MARGIN, nextafter(tree->end, INFINITY));
    for (int depth = 0; depth < tree->top; depth++)
        if (!close_into_parent(tree, depth, end))
            return false;
    double *start = &tree->levels[tree->top].start;
    *start = min_double(*start - MARGIN, nextafter(*start, -INFINITY));
    return write_node(tree, tree->top, end, root);
}

/* Nodes were listed as they closed; the directory has them level by level, from the root. */
static bool copy_directory_level(struct tree *tree, int depth)
{
    uint8_t entries[DIRECTORY_CHUNK][NODE_HEAD_SIZE];
    for (int64_t first = 0; first < tree->node_count; first += DIRECTORY_CHUNK) {
        int64_t left = tree->node_count - first;
        size_t count = left < DIRECTORY_CHUNK ? (size_t)left : DIRECTORY_CHUNK;
        if (!spool_read(&tree->directory, first * NODE_HEAD_SIZE, entries, count * NODE_HEAD_SIZE,
                        tree->err))
            return false;
        for (size_t i = 0; i < count; i++)
            if (load_i16(entries[i]) == depth &&
                !spool_append(tree->out, entries[i], NODE_HEAD_SIZE, tree->err))
                return false;
    }
    return true;
}

bool tree_write_directory(struct tree *tree)
{
    bool written = write_count(tree, (size_t)tree->node_count);
    for (int depth = tree->top; written && depth >= 0; depth--)
        written = copy_directory_level(tree, depth);
    return written;
}
