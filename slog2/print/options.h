/* The command lines of slog2print and slog2printrecur. */
#ifndef SLOG2_PRINT_OPTIONS_H
#define SLOG2_PRINT_OPTIONS_H

#include "slog2/print/order.h"

enum table { TABLE_ALL, TABLE_HEADER, TABLE_CATEGORIES, TABLE_DIRECTORY, TABLE_MAPS };

enum listing {
    LISTING_NONE,
    LISTING_DRAWABLES,
    LISTING_NODES,  /* slog2printrecur -n */
    LISTING_WINDOW, /* slog2printrecur -t */
};

enum format { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON };

struct options {
    const char *path;
    enum table table;
    enum listing listing;
    enum format format;
    bool explain;
    bool omits[2]; /* by enum slog2_list */
    struct order order;
    struct slog2_span fractions; /* of the root's span */
    int lowest_depth;
};

/* Returns only if there is a file to print; after help or a mistake it ends the process. */
struct options options_parse(int argc, char **argv);

#endif
