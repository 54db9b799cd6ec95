/* The writers of one file's slabs, all in this process. Every failure fails the test. */
#ifndef TESTS_SUPPORT_SLAB_TEAM_H
#define TESTS_SUPPORT_SLAB_TEAM_H

#include "slog2/write/slab.h"
#include "tests/support/trace_builder.h"

enum { MOST_SLABS = 8 };

/* Start from {.count = ..., .edges = ..., .most_bytes = ...}, or from random_team. */
struct slab_team {
    int count;
    double edges[MOST_SLABS + 1];
    int64_t most_bytes;
    struct slog2_writer_options options;
    bool spans_hosts;

    struct slog2_writer *writers[MOST_SLABS];
    int64_t claimed, claims;
};

/* Of 1, 2, 3 or 8 slabs, with a random fan-out and leaf size. Its edges are multiples of `grid`
 * within `span`, and some are the same. */
struct slab_team random_team(uint64_t *seed, struct slog2_span span, double grid,
                             int64_t most_bytes);

void team_start(struct slab_team *team, const char *path);
void team_define(const struct slab_team *team, const struct slog2_definition *category);
struct slog2_writer *team_writer_at(const struct slab_team *team, double time);

/* Closes and joins all slabs, and returns the first one's writer, which alone is left. */
struct slog2_writer *team_join(struct slab_team *team);

void team_define_built(const struct slab_team *team, const struct builder *trace);

/* Random states overlap, so without self times, which are all 0, they take the second pass. */
void write_built(struct slog2_writer *writer, const struct built_drawable *drawable,
                 bool has_self_times);

#endif
