#include "viewer/analysis/stats/call_tree.h"

#include <stdlib.h>

#include "common/memory.h"

void call_tree_start(struct call_tree *tree)
{
    *tree = (struct call_tree){must_allocate(MOST_TREE_NODES, sizeof *tree->nodes), .count = 1};
    tree->nodes[TREE_ROOT] = (struct tree_node){.parent = NONE, .category = NONE};
}

void call_tree_free(struct call_tree *tree)
{
    free(tree->nodes);
    key_table_free(&tree->children);
}

int call_tree_child(struct call_tree *tree, int parent, int category)
{
    struct key key = {.a = key_pair(parent, category)};
    uint32_t found = key_table_find(&tree->children, key);
    if (found != KEY_ABSENT)
        return (int)found;
    int depth = tree->nodes[parent].depth + 1;
    if (tree->count == MOST_TREE_NODES || depth > MOST_TREE_DEPTH) {
        tree->is_cut = true;
        return NONE;
    }
    key_table_must_put(&tree->children, key, (uint32_t)tree->count);
    tree->nodes[tree->count] = (struct tree_node){parent, category, depth, .longest.span = {0, -1}};
    return tree->count++;
}

/* Parents come before their children, and among siblings the largest is first. */
static int compare_lines(const void *left, const void *right)
{
    const struct tree_line *a = left;
    const struct tree_line *b = right;
    if (a->node->parent != b->node->parent)
        return a->node->parent - b->node->parent;
    if (a->inclusive != b->inclusive)
        return a->inclusive > b->inclusive ? -1 : 1;
    return a->node->category - b->node->category;
}

struct tree_line *call_tree_lines(const struct call_tree *tree)
{
    size_t count = (size_t)tree->count;
    struct tree_line *sorted = must_allocate(count, sizeof *sorted);
    struct subtree {
        int descendants, next_line;
    } *subtrees = must_allocate(count, sizeof *subtrees);
    for (size_t i = count - 1; i > 0; i--) {
        const struct tree_node *node = &tree->nodes[i];
        sorted[i].node = node;
        sorted[i].inclusive += node->self;
        sorted[i].holds_anything |= node->calls > 0 || node->self > 0;
        sorted[node->parent].inclusive += sorted[i].inclusive;
        sorted[node->parent].holds_anything |= sorted[i].holds_anything;
        subtrees[node->parent].descendants += 1 + subtrees[i].descendants;
    }
    qsort(sorted + 1, count - 1, sizeof *sorted, compare_lines);

    struct tree_line *lines = must_allocate(count - 1, sizeof *lines);
    for (size_t i = 1; i < count; i++) {
        struct subtree *own = &subtrees[sorted[i].node - tree->nodes];
        struct subtree *parent = &subtrees[sorted[i].node->parent];
        lines[parent->next_line] = sorted[i];
        own->next_line = parent->next_line + 1;
        parent->next_line = own->next_line + own->descendants;
    }
    free(subtrees);
    free(sorted);
    return lines;
}
