/* Keys and commands that change how states are drawn. */
#ifndef VIEWER_UI_PICTURE_ACTIONS_H
#define VIEWER_UI_PICTURE_ACTIONS_H

#include "common/error.h"

struct session;

/* Keys */
void next_cell_mode(struct session *session, int unused);
void next_coloring(struct session *session, int unused);
void toggle_path(struct session *session, int unused);
void ask_filter(struct session *session, int unused);

/* Commands. A NAME is a pattern, in double quotes if it has spaces. */
bool set_cell_mode(struct session *session, const char *words, struct error *err); /* cells MODE */
bool set_depth(struct session *session, const char *words, struct error *err);     /* depth N */
bool set_coloring(struct session *session, const char *words,
                  struct error *err);                                           /* coloring MODE */
bool set_filter(struct session *session, const char *words, struct error *err); /* only TERMS */

/* color [NAME] COLOR, rename [NAME] NEW, hide PATTERN, show PATTERN */
bool color_category(struct session *session, const char *words, struct error *err);
bool rename_category(struct session *session, const char *words, struct error *err);
bool hide_matching(struct session *session, const char *words, struct error *err);
bool show_matching(struct session *session, const char *words, struct error *err);

/* Drops the filter and the limit on depth. Returns whether there was either. */
bool picture_show_all(struct session *session);

#endif
