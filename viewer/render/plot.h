/* The lines of messages, gathered in braille dots or box characters before they are drawn. */
#ifndef VIEWER_RENDER_PLOT_H
#define VIEWER_RENDER_PLOT_H

#include "viewer/render/frame.h"

/* Where lines share a cell, it takes the highest of these. */
enum emphasis { ORDINARY, BACKWARDS, OWN, CURRENT, IN_PASSING };

struct plot_cell {
    uint8_t dots;
    uint8_t emphasis;
    int category;
    uint32_t stroke; /* in place of the dots, for a font without braille */
};

struct plot {
    const struct frame *frame;
    struct rect area;
    struct plot_cell *cells;
    int *row_of;   /* by timeline; NONE if it is on no row */
    int *place_of; /* by timeline: rising down the screen, and on past its ends */
    int touched_between_rows;
    int category; /* of the message that is being plotted */
};

/* In cells, from the top left of the area. */
struct point {
    double x, y;
};

size_t plot_cell_count(const struct plot *plot);
void plot_erase(struct plot *plot);
void plot_line(struct plot *plot, struct point from, struct point to, enum emphasis emphasis);
uint32_t plot_character(const struct plot *plot, const struct plot_cell *cell);

#endif
