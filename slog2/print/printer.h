/* What one run of the command works with, and how it reads on past damage. */
#ifndef SLOG2_PRINT_PRINTER_H
#define SLOG2_PRINT_PRINTER_H

#include "common/output.h"
#include "common/progress.h"
#include "slog2/print/options.h"

struct printer {
    struct options options;
    struct slog2_file *file;
    struct output out;
    struct output *category_texts; /* as they stand in a drawable; see record_text.h */
    struct output info;            /* one drawable's info text, before it is made safe */
    struct progress progress;
    bool damaged;
};

/* True once the reader has gone or the disk is full: more work would be wasted. */
static inline bool printer_stopped(const struct printer *printer)
{
    return printer->out.error != 0;
}

/* The times that -ts and -tf name. */
struct slog2_span printer_nominal_window(const struct printer *printer);

/* The same, but without a bound where it meets the trace's start or end: nothing there is lost. */
struct slog2_span printer_window(const struct printer *printer);

/* Reads the tree directory piece by piece. */
void printer_visit_directory(struct printer *printer,
                             void (*visit)(void *context, const struct slog2_node_head *head),
                             void *context);

/* One pass through the tree, which meets the nodes of each depth in time order. */
struct descent {
    struct printer *printer;
    bool backwards;
    int quiet_above;         /* damage above this depth is not reported */
    int64_t *last_positions; /* by depth */
};

struct descent descent_begin(struct printer *printer, bool backwards, int quiet_above);
void descent_end(struct descent *descent);

/* Gives no node twice, however the tree is tangled. Reports damage and returns NULL. */
struct slog2_node *descent_read(struct descent *descent, const struct slog2_node_head *child);

static inline int root_depth(const struct slog2_file *file)
{
    return slog2_node_head(slog2_root(file))->depth;
}

#endif
