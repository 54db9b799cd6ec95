/* States by the path of states around them, over all timelines. Its size is bounded. */
#ifndef VIEWER_ANALYSIS_STATS_CALL_TREE_H
#define VIEWER_ANALYSIS_STATS_CALL_TREE_H

#include "common/key_table.h"
#include "viewer/analysis/trace.h"

/* Node 0 is the root, which stands for no state. */
enum { TREE_ROOT = 0, MOST_TREE_NODES = 4096, MOST_TREE_DEPTH = 64 };

struct tree_node {
    int parent, category, depth;
    double calls, self;
    struct occurrence longest;
};

struct call_tree {
    struct tree_node *nodes; /* each after its parent; they never move */
    int count;
    struct key_table children;
    bool is_cut; /* some states found no room, and count as the self time of one around them */
};

void call_tree_start(struct call_tree *tree);
void call_tree_free(struct call_tree *tree);

/* Finds or adds the node. NONE if there is no room for it. */
int call_tree_child(struct call_tree *tree, int parent, int category);

struct tree_line {
    const struct tree_node *node;
    double inclusive;
    bool holds_anything; /* false if its states only touch an end of the range */
};

/* The count - 1 nodes below the root, depth first and the largest child first. The caller frees
 * them. */
struct tree_line *call_tree_lines(const struct call_tree *tree);

#endif
