/* Visits the nodes of one depth that touch the window, holding one node for each level above. */
#ifndef SLOG2_PRINT_LEVEL_WALK_H
#define SLOG2_PRINT_LEVEL_WALK_H

#include "slog2/print/printer.h"

struct level_step {
    const struct slog2_node *node;
    struct slog2_node *owned; /* NULL for the root */
    size_t children_passed;
};

struct level_walk {
    struct descent descent;
    struct slog2_span window;
    int depth;
    struct level_step *path; /* from the root down */
    size_t length;
    bool started;
};

/* Reports damaged nodes of that depth only, and only if asked, since several walks meet each. */
struct level_walk level_walk_begin(struct printer *printer, int depth, bool reports);
void level_walk_end(struct level_walk *walk);

/* The node is valid until the next call. NULL at the end, or once the printer has stopped. */
const struct slog2_node *level_walk_next(struct level_walk *walk);

/* The current node's parent, and which child of it that node is. NULL for the root. */
const struct slog2_node *level_walk_parent(const struct level_walk *walk, size_t *child);

#endif
