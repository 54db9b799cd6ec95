/* Writes text into a grid. Every name from a trace reaches the screen through here, as plain text.
 */
#ifndef VIEWER_RENDER_PEN_H
#define VIEWER_RENDER_PEN_H

#include "viewer/render/grid.h"

struct pen {
    struct grid *grid;
    int x, y;
    int right; /* it stops before this column, and marks what it cuts with an ellipsis */
};

static inline struct pen pen_in(struct grid *grid, struct rect area, int line)
{
    return (struct pen){grid, area.x, area.y + line, area.x + area.width};
}

void pen_text(struct pen *pen, struct style style, const char *text);
void pen_format(struct pen *pen, struct style style, const char *format, ...) PRINTF_LIKE(3);
void pen_glyph(struct pen *pen, struct style style, uint32_t code);

/* Text in a field that the pen then moves past. */
void pen_left(struct pen *pen, struct style style, int width, const char *text);
void pen_right(struct pen *pen, struct style style, int width, const char *text);

/* Writes the words that fit, and returns the rest for another line. */
const char *pen_words(struct pen *pen, struct style style, const char *text);

/* In columns. */
int text_width(const char *text);

#endif
