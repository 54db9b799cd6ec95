/* The way from one grid to the next that costs a terminal few bytes.
 *
 * A change of colours takes 10 to 25 bytes and a short move of the cursor 1 to 4. So the cells that
 * differ are not drawn line by line but style by style, each style in a tour of short moves. */
#ifndef VIEWER_RENDER_STROKES_H
#define VIEWER_RENDER_STROKES_H

#include "viewer/render/grid.h"

struct stroke {
    int x, y;
    struct glyph glyph;
    int erased; /* if not 0, so many cells get the glyph's paper, and the cursor stays */
};

/* Which paper a terminal can give to many cells at once. */
enum erasing { ERASES_NOTHING, ERASES_TO_DEFAULT, ERASES_TO_ANY };

typedef void stroke_taker(void *context, const struct stroke *stroke);

/* The grids are of one size. A stroke may cover a cell that a later one puts right. */
void plan_strokes(const struct grid *shown, const struct grid *wanted, enum erasing erasing,
                  stroke_taker *take, void *context);

/* A blank's ink and weight do not count. */
bool look_alike(struct glyph a, struct glyph b);

/* Whether the way from one pen to the other is through the plain one. */
bool needs_reset(struct style from, struct style to);

#endif
