/* What a command prints after it has written SLOG2. The first lines are those of MPE's commands. */
#ifndef SLOG2_WRITE_SUMMARY_H
#define SLOG2_WRITE_SUMMARY_H

#include "common/output.h"
#include "slog2/write/options.h"

/* As clock_seconds() gave them. */
struct write_times {
    double started, opened;
};

/* The header and the number of drawables. */
void summary_begin(struct output *out, const struct slog2_writer *writer);
void summary_times(struct output *out, struct write_times times);

/* Nothing for a count of 0. */
void summary_count(struct output *out, const char *what, int64_t count);

/* Advice if polls are most of the file, and where the file is. */
void summary_end(struct output *out, const struct slog2_writer *writer,
                 const struct write_options *options);

#endif
