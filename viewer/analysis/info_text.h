/* A drawable's info values as people read them. */
#ifndef VIEWER_ANALYSIS_INFO_TEXT_H
#define VIEWER_ANALYSIS_INFO_TEXT_H

#include "viewer/analysis/trace.h"

/* Its category's format with the values filled in; empty if it has none. Cut to fit `room`. */
void info_text(const struct slog2_drawable *drawable, char *text, size_t room);

/* Whether a word of the key ends in `word`: "msg_tag=" is the tag's, and "stage=" is not. */
bool info_key_names(const char *key, const char *word);

/* Which of the category's values is the whole number whose key names `word`; or NONE. */
int info_place(const struct slog2_category *category, const char *word);

/* False at NONE, and if the drawable lacks the value. */
bool info_number_at(const struct slog2_drawable *drawable, int place, int64_t *number);

static inline bool info_number(const struct slog2_drawable *drawable, const char *word,
                               int64_t *number)
{
    return info_number_at(drawable, info_place(drawable->category, word), number);
}

#endif
