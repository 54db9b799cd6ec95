/* Self time for callers that give none. In order of end time, a state's children are the latest
 * states of its line that no other has claimed. Only so many of those can be remembered. */
#ifndef SLOG2_WRITE_NESTING_H
#define SLOG2_WRITE_NESTING_H

#include "slog2/slog2.h"

/* Starts zeroed. */
struct nesting {
    struct unclaimed **tracks;
    size_t track_count, track_room;
    bool was_unsure; /* some result may be wrong, and only a pass in order of start can tell */
};

/* False if memory runs out. */
bool nesting_self_time(struct nesting *nesting, uint32_t track, struct slog2_span span,
                       double *self);
void nesting_free(struct nesting *nesting);

#endif
