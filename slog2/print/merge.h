/* Gives the selected drawables in order, with equal times in the order of MPE's slog2print. */
#ifndef SLOG2_PRINT_MERGE_H
#define SLOG2_PRINT_MERGE_H

#include "slog2/print/sweep.h"

struct merge;

struct merge *merge_open(struct printer *printer, const struct selection *selection);
void merge_close(struct merge *merge);

/* Opens the selection that slog2print's options make. */
struct merge *merge_open_chosen(struct printer *printer);

/* The drawable is valid until the next call. False at the end, or once the printer has stopped. */
bool merge_next(struct merge *merge, struct slog2_drawable *drawable);

#endif
