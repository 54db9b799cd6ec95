/* The things that the command can print. */
#ifndef SLOG2_PRINT_LISTINGS_H
#define SLOG2_PRINT_LISTINGS_H

#include "slog2/print/printer.h"

/* text.c: slog2print's text */
void print_tables(struct printer *printer);
void print_drawables(struct printer *printer);

/* tree_text.c: what slog2printrecur adds after the tables, with -n and with -t */
void print_nodes(struct printer *printer);
void print_window(struct printer *printer);

/* export.c: the drawables or one table, as CSV or JSON */
void export_rows(struct printer *printer);

#endif
