/* Puts the whole screen together. */
#ifndef VIEWER_UI_SCREEN_H
#define VIEWER_UI_SCREEN_H

#include "viewer/ui/session.h"

void draw_screen(struct session *session, struct grid *grid);

/* Its two last lines */
void draw_hint(struct session *session, const struct frame *frame);
void draw_key_hints(struct session *session, const struct frame *frame);
void draw_only_key_hint(const struct frame *frame, enum action action, const char *label);

/* Over both, while it is open. */
void draw_prompt(const struct session *session, const struct frame *frame);

#endif
