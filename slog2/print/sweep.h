/* Moves through the tree one leaf's span (a "slice") at a time, and holds only the nodes that
 * touch it. All times here are as the order sees them. */
#ifndef SLOG2_PRINT_SWEEP_H
#define SLOG2_PRINT_SWEEP_H

#include "slog2/print/printer.h"

struct selection {
    struct order order;
    bool omits[2]; /* by enum slog2_list */
    int lowest_depth;
    bool touching; /* all that touches the window, not only what starts (or ends) in it */
    bool quiet;    /* an earlier pass has reported the damage */
};

struct item {
    struct sort_key key;
    const struct slog2_node *node;
    uint32_t index;
    bool done; /* it was listed, or lies before the window */
};

/* One list of a node, in order. Each item enters the slice once, which is why none is lost. */
struct queue {
    struct item *items;
    size_t present; /* the first so many have entered, and still touch the slice */
    size_t next, count;
};

struct open_node {
    const struct slog2_node *node;
    struct slog2_node *owned; /* NULL for the root */
    size_t children_passed;
    struct queue queues[2];
};

struct level {
    struct open_node *nodes; /* in time order */
    size_t count, room;
};

struct sweep {
    struct descent descent;
    struct selection selection;
    struct slog2_span window, slice;
    struct level *levels; /* by depth */
    int top_depth;
    bool finished;
};

void sweep_begin(struct sweep *sweep, struct printer *printer, const struct selection *selection);
void sweep_end(struct sweep *sweep);

/* Moves to the next slice; false after the last. The caller marks each present item as done. */
bool sweep_advance(struct sweep *sweep);

#endif
