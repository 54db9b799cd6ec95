/* Hands the usual drawables to the writer in batches. Given a second core, the writer has a thread
 * of its own, and works while this one reads and pairs the next. */
#ifndef CONVERT_RELAY_H
#define CONVERT_RELAY_H

#include "slog2/write/pairs.h"

enum { RELAY_BATCH = 256 }; /* stays in the nearest cache */

struct relay {
    struct pair pairs[RELAY_BATCH];
    size_t count; /* below RELAY_BATCH, so the caller may add one and then make room */
    struct slog2_writer *writer;
    struct conveyor *conveyor; /* NULL without a thread */
};

struct relay *relay_start(struct slog2_writer *writer, bool may_use_thread);

/* Writes all that waits. It must come before any other use of the writer. */
bool relay_drain(struct relay *relay);

/* Drains it and frees it. */
bool relay_finish(struct relay *relay);

bool relay_pass_on(struct relay *relay);

/* A failure may be that of any earlier drawable. */
static inline bool relay_make_room(struct relay *relay)
{
    return relay->count < RELAY_BATCH || relay_pass_on(relay);
}

/* As slog2_write, with the same doubt. */
static inline bool relay_write(struct relay *relay, const struct slog2_primitive *primitive)
{
    if (!pair_of(primitive, &relay->pairs[relay->count]))
        return relay_drain(relay) && slog2_write(relay->writer, primitive);
    relay->count++;
    return relay_make_room(relay);
}

#endif
