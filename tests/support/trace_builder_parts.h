/* What the files of the trace builder share. */
#ifndef TESTS_SUPPORT_TRACE_BUILDER_PARTS_H
#define TESTS_SUPPORT_TRACE_BUILDER_PARTS_H

#include "tests/support/trace_builder.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Makes room for one more item; the room doubles whenever the count reaches a power of two. */
void *built_grow(void *items, size_t count, size_t item_size);

/* The new last item of an array, to assign to. */
#define BUILT_APPEND(items, count)                                                                 \
    (*((items) = built_grow((items), (count), sizeof *(items)), &(items)[(count)++]))

_Noreturn void built_lacks(const char *what);
#define built_require(condition, what) ((condition) ? (void)0 : built_lacks(what))

/* Compares two primitives, or drawables, by rising start and then falling end. */
int built_by_start(const void *left, const void *right);

/* Sorts the drawables, finds their self times and depths, and makes the nodes but for their
 * places in the file. */
void builder_plan_tree(struct builder *b);

/* A copy of the primitives in and below a node, composites giving their members. */
struct built_primitive *builder_subtree(const struct builder *b, const struct built_node *node,
                                        size_t *count);

#endif
