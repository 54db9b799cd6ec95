/* Hands drawables to the writer on a second thread, while this one reads and pairs the next. */
#ifndef CONVERT_RELAY_H
#define CONVERT_RELAY_H

#include "slog2/slog2.h"

struct relay;

/* NULL if the process has one core, or no thread can be had. */
struct relay *relay_start(struct slog2_writer *writer);

/* As slog2_write, but a failure may be that of an earlier drawable. */
bool relay_write(struct relay *relay, const struct slog2_primitive *primitive);

/* Writes all that waits. It must come before any other use of the writer. */
bool relay_drain(struct relay *relay);

/* Drains it and frees it. */
bool relay_finish(struct relay *relay);

#endif
