/* Builds the interval tree from drawables in order of end time, with one open node on each level.
 * A drawable goes into the lowest open node that started no later than it did. */
#ifndef SLOG2_WRITE_TREE_H
#define SLOG2_WRITE_TREE_H

#include "slog2/write/tallies.h"

enum { MOST_LEVELS = 33 }; /* positions have 31 bits */

struct level {
    double start;
    int32_t position;
    struct pile lists[2];
    struct bytes children; /* their heads and previews */
    int32_t child_count;
    struct tally_list tallies; /* of its drawables and its children; the leaf's are in the slots */
    size_t late_size;
};

/* A whole file's tree is the case of one slab: it starts at position 0, after the header. */
struct tree_plan {
    int children_per_node;
    int32_t leaf_size;  /* 0 to follow the size of the previews */
    int32_t first_leaf; /* its position; a multiple of the leaves under the root */
};

struct tree {
    struct tree_plan plan;
    struct tallies *tallies;
    struct spool *out; /* nodes go wherever it stands */
    struct spool directory;
    struct error *err;

    struct level levels[MOST_LEVELS];
    int top; /* -1 before the first drawable */
    double end;
    size_t leaf_size, largest_leaf_limit;
    size_t sure_leaf_limit; /* as last computed; it only rises while a leaf is open */
    int32_t largest_node;
    int64_t node_count;
    struct sort_space space;
};

enum { TREE_FAILED = -1, TREE_TOO_LATE = -2 };

void tree_start(struct tree *tree, struct tree_plan plan, struct tallies *tallies,
                struct spool *out, struct error *err);
void tree_free(struct tree *tree);

/* Returns the depth for a drawable, after closing the leaf if that is full; or one of the above. */
int tree_choose_depth(struct tree *tree, struct slog2_span span, size_t size);

/* Whether that would surely be the open leaf. */
static inline bool tree_leaf_takes(const struct tree *tree, struct slog2_span span, size_t size)
{
    return tree->leaf_size + size <= tree->sure_leaf_limit && span.start >= tree->levels[0].start;
}

/* Returns where to store its record, or NULL. */
static inline uint8_t *tree_add(struct tree *tree, int depth, enum slog2_list list,
                                struct slog2_span span, size_t size)
{
    tree->leaf_size += depth == 0 ? size : 0;
    return pile_add(&tree->levels[depth].lists[list], span, size);
}

/* For each of its primitives. False if memory runs out. */
static inline bool tree_count(struct tree *tree, int depth, const struct tally *tally)
{
    struct tally_list *list = &tree->levels[depth].tallies;
    if (depth == 0)
        tallies_add(tree->tallies, tally);
    else if (array_reserve(list->items, list->room, list->count + 1))
        list->items[list->count++] = *tally;
    else
        return false;
    return true;
}

/* Closes every node. What a parent would need of the root is left added up in the tallies. */
bool tree_close(struct tree *tree, struct slog2_node_head *root);

bool tree_write_directory(struct tree *tree);

#endif
