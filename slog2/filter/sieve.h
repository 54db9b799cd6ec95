/* Decides what of a trace is kept. */
#ifndef SLOG2_FILTER_SIEVE_H
#define SLOG2_FILTER_SIEVE_H

#include "common/id_index.h"
#include "common/poll_run.h"
#include "slog2/filter/options.h"
#include "slog2/write/encoding.h"

struct sieve {
    const struct filter_options *options;
    const struct slog2_category *categories;
    uint8_t fold_info[FOLD_INFO_SIZE];        /* of the last fold that was cut */
    bool *dropped;                            /* by place in `categories` */
    struct id_index mapped_lines, kept_lines; /* in the first map, and those of the wanted ranks */
};

bool sieve_start(struct sieve *sieve, const struct slog2_file *file,
                 const struct filter_options *options, struct error *err);
void sieve_free(struct sieve *sieve);

bool sieve_keeps_line(const struct sieve *sieve, int32_t line);

/* Cuts the drawable down to what is wanted. Returns whether anything is left. */
bool sieve_cut(struct sieve *sieve, const struct slog2_file *file,
               const struct slog2_drawable *source, struct any_drawable *drawable);

#endif
