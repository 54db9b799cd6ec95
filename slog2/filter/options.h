/* slog2filter's command line. */
#ifndef SLOG2_FILTER_OPTIONS_H
#define SLOG2_FILTER_OPTIONS_H

#include "slog2/write/options.h"

struct filter_options {
    struct write_options write;
    const char *input;
    struct slog2_span time; /* infinite unless given */
    const char *ranks;      /* a number list, or NULL */
    int32_t *removed;       /* category indices */
    size_t removed_count, removed_room;
};

/* Returns only if there is a file to filter; after help or a mistake it ends the process. */
struct filter_options filter_options_parse(int argc, char **argv);
void filter_options_free(struct filter_options *options);

#endif
