/* Where each part of the screen goes. A part that is left out has no height. */
#ifndef VIEWER_RENDER_LAYOUT_H
#define VIEWER_RENDER_LAYOUT_H

#include "viewer/render/grid.h"
#include "viewer/render/view.h"

enum { LEAST_WIDTH = 40, LEAST_HEIGHT = 10, SIDEBAR_FROM_WIDTH = 160, SIDEBAR_LEAST_WIDTH = 100 };

enum panel_size {
    PANEL_CLOSED,
    PANEL_SLIM, /* takes the hint line too */
    PANEL_NORMAL,
    PANEL_FULL,
};

struct layout_request {
    int width, height;
    enum panel_size panel;
    bool sidebar_flipped; /* from what the width suggests */
    bool colorless;
};

struct layout {
    bool too_small; /* the rest is then for the least size */
    struct rect title, hint, keys;
    struct rect minimap, ruler, cells; /* these share their columns */
    struct rect labels, busy;          /* beside the cells */
    bool has_density;                  /* a line below the last row */
    struct rect legend, sidebar, panel;
    int fold_height; /* how many rows the timelines are folded into; a panel only scrolls them */
    bool thin_bars;  /* several lines of letters would be noise */
};

struct layout layout_screen(const struct layout_request *request, const struct view *view);

/* How rows share the height of the cells. */
struct row_spacing {
    int top;
    int pitch; /* from one row to the next */
    int bar;   /* the lines of a row that show states; the others are for messages */
};

struct row_spacing layout_rows(const struct layout *layout, const struct view *view, int rows);

static inline int row_top(const struct row_spacing *spacing, int row)
{
    return spacing->top + row * spacing->pitch;
}

/* The line that carries the row's labels. */
static inline int row_middle(const struct row_spacing *spacing, int row)
{
    return row_top(spacing, row) + (spacing->bar - 1) / 2;
}

#endif
