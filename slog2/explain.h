/* SLOG2's fields in plain words, for slog2print --explain and the viewer's File panel. */
#ifndef SLOG2_EXPLAIN_H
#define SLOG2_EXPLAIN_H

#include "slog2/slog2.h"

/* One sentence on a field, named as slog2print prints it ("MaxTreeDepth"). NULL if unknown. */
const char *slog2_field_meaning(const char *field);

/* How the tree makes the picture: a paragraph without newlines. */
extern const char slog2_tree_explanation[];

/* Writes the category's info format, such as "msg_tag=%d, msg_size=%d", with the file's own bytes.
 * It is cut to fit `room` with its NUL. Returns the length written. */
size_t slog2_info_format(const struct slog2_category *category, char *out, size_t room);

#endif
