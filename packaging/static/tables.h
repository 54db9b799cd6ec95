/* What the static viewer carries from the machine that built it. print_tables.c defines these. */
#ifndef PACKAGING_STATIC_TABLES_H
#define PACKAGING_STATIC_TABLES_H

#include <stddef.h>
#include <stdint.h>

/* The characters from `first` to the next run's have this width, as wcwidth gives it. */
struct width_run {
    int32_t first;
    int width;
};

extern const struct width_run width_runs[];
extern const size_t width_run_count;

struct known_terminal {
    const char *name;
    const char *description; /* packed into one word, which ncurses takes in place of a folder */
};

/* Ends with a NULL name. */
extern const struct known_terminal known_terminals[];

#endif
