/* Turns a tree's open nodes into bytes. tree.c decides when. */
#ifndef SLOG2_WRITE_NODES_H
#define SLOG2_WRITE_NODES_H

#include "slog2/layout.h"
#include "slog2/write/tree.h"

static inline size_t node_size(const struct level *level)
{
    return EMPTY_NODE_SIZE + level->lists[0].bytes.size + level->lists[1].bytes.size +
           level->children.size;
}

/* Sets the error, and returns false. */
bool node_too_large(struct tree *tree);

/* Writes the open node at this depth, and leaves its subtree added up in the tallies. */
bool write_node(struct tree *tree, int depth, double end, struct slog2_node_head *head);

/* Moves what is added up into the open node above, as that of this child. */
bool enter_child(struct tree *tree, const struct slog2_node_head *head);

/* See extents_flush. */
bool flush_nodes(struct tree *tree, int64_t *start);

#endif
