/* A category's info format and a drawable's info values as text, with the file's own bytes. */
#ifndef SLOG2_PRINT_INFO_TEXT_H
#define SLOG2_PRINT_INFO_TEXT_H

#include "common/output.h"
#include "slog2/slog2.h"

static inline bool has_info_format(const struct slog2_category *category)
{
    return category->key_count > 0 || category->specifiers[0] != '\0';
}

/* Such as "msg_tag=%d, msg_size=%d". */
void print_info_format(struct output *out, const struct slog2_category *category);

/* Such as "msg_tag=3, msg_size=2000". From the first value that cannot be decoded on, each is
 * "null" and the result is false. */
bool print_info(struct output *out, const struct slog2_drawable *drawable);

#endif
