/* One-line accounts of what is selected or pointed at, for the hint line and the Detail panel. */
#ifndef VIEWER_UI_DESCRIBE_H
#define VIEWER_UI_DESCRIBE_H

#include "viewer/render/frame.h"

/* "MPI_Waitall  rank 9  26.3199 to 26.5576 ms  238 µs" */
void describe_state(const struct frame *frame, struct pen *pen, const struct occurrence *what);

/* The same, and for the selection "waited 235 µs for rank 8" if it did and that fits. */
void describe_occurrence(const struct frame *frame, struct pen *pen, const struct occurrence *what);

/* "waited 235 µs for rank 8's MPI_Isend; rank 8 was in compute", of a call that did. */
struct sentence describe_wait(const struct trace *trace, const struct inspection *inspection);

/* Why the call's wait is not known; NULL if it is. */
const char *describe_unknown_wait(enum verdict verdict);

/* "from rank 8  tag 1  512 B  sent 26.5546 ms  received 2.80 µs later" */
void describe_message(const struct frame *frame, struct pen *pen, enum role role,
                      const struct own_message *own);

/* The cursor's row and the time of its cell: "ranks 0-3  20.1 to 21.0 ms". The row must be drawn.
 */
void describe_cursor(const struct frame *frame, struct pen *pen);

/* A cell's shares, the largest first. Returns how many. */
int sorted_shares(const struct cell *cell, struct share shares[CELL_SHARES]);

#endif
