/* MPE's slog2print lists the categories as a Java hash table of their indices gives them back. */
#ifndef SLOG2_PRINT_HASH_ORDER_H
#define SLOG2_PRINT_HASH_ORDER_H

#include "slog2/slog2.h"

/* The positions of the categories in that order, for the caller to free. */
size_t *hash_order(const struct slog2_category *categories, size_t count);

#endif
