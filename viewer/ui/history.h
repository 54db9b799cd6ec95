/* The views to go back and forward to. */
#ifndef VIEWER_UI_HISTORY_H
#define VIEWER_UI_HISTORY_H

#include "viewer/render/view.h"

enum { HISTORY_DEPTH = 100 };

struct view_stack {
    struct view views[HISTORY_DEPTH];
    int count;
};

struct history {
    struct view_stack past, future;
};

/* Takes `before` over, and keeps it if it differs from `now`. */
void history_record(struct history *history, struct view before, const struct view *now);

/* Replaces `view` with the one before or after it. False if there is none. */
bool history_travel(struct history *history, struct view *view, bool backwards);

void history_clear(struct history *history);

#endif
