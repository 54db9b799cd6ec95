/* A drawable's info values as people read them. */
#ifndef VIEWER_ANALYSIS_INFO_TEXT_H
#define VIEWER_ANALYSIS_INFO_TEXT_H

#include "slog2/slog2.h"

/* Its category's format with the values filled in; empty if it has none. Cut to fit `room`. */
void info_text(const struct slog2_drawable *drawable, char *text, size_t room);

/* Finds the whole number whose key holds `word`, such as "tag" or "size". */
bool info_number(const struct slog2_drawable *drawable, const char *word, int64_t *number);

#endif
