/* Chooses the glyph and colours of one cell. Vertical edges are real states; bands are a mix. */
#ifndef VIEWER_RENDER_BRUSH_H
#define VIEWER_RENDER_BRUSH_H

#include "viewer/render/inks.h"

struct brush {
    const struct frame *frame;
    const struct cell *cell;
    int x, top;
    struct state_inks selected; /* where the cell is part of the selection, else NONE */
    struct mix mix;
};

/* `ink_before` is the major ink of the cell on its left. */
void paint_cell(const struct brush *brush, bool dense, int ink_before);
void paint_whole(const struct brush *brush, int ink);

/* NONE if most of the cell is empty. */
int major_ink(const struct brush *brush);

#endif
