/* Sends grids to the terminal in its terminfo's words. Part of the terminal.
 *
 * ncurses' own refresh goes line by line and names both colours at each change, which makes a dense
 * frame several times as long. */
#ifndef VIEWER_UI_PAINTER_H
#define VIEWER_UI_PAINTER_H

#include "viewer/render/grid.h"

void painter_start(bool direct_color);

/* The screen no longer holds the last grid. */
void painter_forget(void);

/* Writes what changed to standard output, unflushed, and returns the number of bytes. */
size_t painter_show(const struct grid *grid);

#endif
