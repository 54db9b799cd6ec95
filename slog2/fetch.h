/* Has the kernel read a block in the background, so that a slow disk need not hold up a key. */
#ifndef SLOG2_FETCH_H
#define SLOG2_FETCH_H

#include "slog2/file.h"

void fetch_begin(const struct slog2_file *file, struct slog2_block block);

/* If the block is known to be still on its way, sleeps for a moment and returns true.
 * `naps` starts as 0 and counts those in a row. After seconds of them it is false for good. */
bool fetch_is_late(const struct slog2_file *file, struct slog2_block block, int *naps);

#endif
