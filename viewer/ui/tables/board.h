/* The page of an analysis that a panel shows: its headline, exhibits and caveats. */
#ifndef VIEWER_UI_TABLES_BOARD_H
#define VIEWER_UI_TABLES_BOARD_H

#include "viewer/ui/session.h"
#include "viewer/ui/tables/exhibit.h"

struct board {
    const struct kept_study *kept;
    struct board_place *place;
    struct exhibit exhibits[MOST_PARTS]; /* those that have rows */
    int count;
    struct table bookmarks;
};

/* Gathers the open panel's. It must not move in memory. */
void board_open(struct board *board, struct session *session, const struct frame *frame);
void board_close(struct board *board);

/* A click there, unless it is NONE, takes the focus and the cursor. */
void board_draw(struct board *board, const struct frame *frame, int click_x, int click_y);

/* NULL if it has no exhibits. */
static inline struct exhibit *board_focus(struct board *board)
{
    return board->count > 0 ? &board->exhibits[board->place->focus] : NULL;
}

#endif
