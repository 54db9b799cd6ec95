/* A header as slog2print shows it. The converters end by printing the same block. */
#ifndef SLOG2_HEADER_TEXT_H
#define SLOG2_HEADER_TEXT_H

#include "common/output.h"
#include "slog2/slog2.h"

/* FBinfo(size @ offset) */
void slog2_print_block(struct output *out, struct slog2_block block);

/* A title and a line for each field. With `explain`, the field's meaning stands beside it. */
void slog2_print_header(struct output *out, const struct slog2_header *header, bool explain);

#endif
