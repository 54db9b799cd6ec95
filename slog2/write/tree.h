/* Builds the interval tree from drawables in order of end time, with one open node on each level.
 * A drawable goes into the lowest open node that started no later than it did. */
#ifndef SLOG2_WRITE_TREE_H
#define SLOG2_WRITE_TREE_H

#include "slog2/write/extents.h"
#include "slog2/write/tallies.h"

enum { MOST_LEVELS = 33 }; /* positions have 31 bits */

struct level {
    double start;
    int32_t position;
    struct pile lists[2];
    struct bytes children; /* their heads and previews */
    struct head_places child_heads;
    struct tally_set tallies; /* of its drawables and its children; the leaf's are in the slots */
    size_t late_size;
};

/* A whole file's tree is the case of one slab: it starts at position 0, after the header. */
struct tree_plan {
    int children_per_node;
    int32_t leaf_size;             /* 0 to follow the size of the previews */
    size_t least_leaf_size;        /* where it follows them */
    int32_t first_leaf, last_leaf; /* the positions that it may use */
    struct slog2_span bounds;      /* of what it takes; the wrong way round to take nothing */
    int depth;                     /* of a slab's root */
};

struct tree {
    struct tree_plan plan;
    struct tallies *tallies;
    struct spool *out; /* nodes go wherever it stands */
    struct spool directory;
    struct extents extents;
    struct slog2_node_head *gathered; /* those that wait for their offsets */
    size_t gathered_count, gathered_room;
    struct error *err;

    struct level levels[MOST_LEVELS];
    int top; /* -1 before the first drawable */
    double end;
    size_t leaf_size, largest_leaf_limit, misplaced_size;
    size_t sure_leaf_limit; /* as last computed; it only rises while a leaf is open */
    int32_t largest_node;
    int64_t node_count;
    struct sort_space space;
};

enum { TREE_FAILED = -1, TREE_TOO_LATE = -2, TREE_OUTSIDE = -3 };

/* A guess at what leaves of no given size will come to. */
int64_t likely_leaf_size(int64_t timelines);

void tree_start(struct tree *tree, struct tree_plan plan, struct tallies *tallies,
                struct spool *out, struct error *err);
void tree_free(struct tree *tree);

/* Returns the depth for a drawable, after closing the leaf if that is full; or one of the above. */
int tree_choose_depth(struct tree *tree, struct slog2_span span, size_t size);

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
    if (depth > 0)
        return tally_set_add(&tree->levels[depth].tallies, tally);
    tallies_add(tree->tallies, tally);
    return true;
}

/* Closes every node. What a parent would need of the root is left added up in the tallies. */
bool tree_close(struct tree *tree, struct slog2_node_head *root);

/* The same for one slab of several, which ends at `end`; the last one, no sooner than that. */
bool tree_close_slab(struct tree *tree, double end, bool is_last, struct slog2_node_head *root);

/* For the nodes above the slabs. Reach each slab in turn, add the drawables that end in it, add up
 * its root in the tallies, and enter it as a child. */
bool tree_reach_slab(struct tree *tree, const struct slog2_node_head *slab);
int tree_choose_upper_depth(struct tree *tree, const struct slog2_node_head *slab,
                            struct slog2_span span, size_t size);
bool tree_close_upper(struct tree *tree, struct slog2_node_head *root);

bool tree_write_directory(struct tree *tree);

#endif
