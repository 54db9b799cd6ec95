/* Seeded random traces and ranges. Times lie on a coarse grid, so that they often tie. */
#ifndef TESTS_SUPPORT_RANDOM_TRACE_H
#define TESTS_SUPPORT_RANDOM_TRACE_H

#include "slog2/slog2.h"
#include "tests/support/trace_builder.h"

enum { RANDOM_LINES = 4 };

/* Events, states, arrows in both directions and composites, with a random fan-out, leaf size and
 * revision, yet to be written. Each primitive and composite has a serial number as its info. */
struct builder random_trace(uint64_t *seed, size_t drawable_count);

/* A range whose ends are those of drawables, or just beside them, or infinite. */
struct slog2_span random_range(uint64_t *seed, const struct builder *trace);

#endif
