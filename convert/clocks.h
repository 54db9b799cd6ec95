/* --sync: the corrections of mpicsync, applied on the way to SLOG2. */
#ifndef CONVERT_CLOCKS_H
#define CONVERT_CLOCKS_H

#include "slog2/slog2.h"
#include "sync/fit.h"
#include "sync/inquest.h"

/* Starts zeroed. */
struct clocks {
    struct inquest inquest;
    struct fit fit; /* empty until they are fitted, and if no message runs backwards */
    bool is_fitted;

    /* An input of drawables has no ranks: there each line is a clock, and the lowest the reference.
     */
    struct key_table clocks_of_lines;
    int32_t lowest_line;
    struct slog2_vertex *vertices;
    struct slog2_primitive *primitives;
    size_t vertex_room, primitive_room;
};

void clocks_free(struct clocks *clocks);

/* Call once all is heard. */
void clocks_fit(struct clocks *clocks);
void clocks_remark(const struct clocks *clocks, struct remarks *remarks);

void clocks_correct_events(const struct clocks *clocks, const struct definitions *definitions,
                           struct event *events, size_t count);

void clocks_hear_arrow(struct clocks *clocks, const struct slog2_primitive *arrow);

/* Returns corrected copies, which live until the next call. */
const struct slog2_primitive *clocks_correct_primitives(struct clocks *clocks,
                                                        const struct slog2_primitive *primitives,
                                                        size_t count);

#endif
