/* Amounts as colours, two to a cell. */
#ifndef VIEWER_RENDER_HEAT_H
#define VIEWER_RENDER_HEAT_H

#include "viewer/render/pen.h"
#include "viewer/render/theme.h"

/* Level 0 is nothing at all. */
enum { HEAT_LEVELS = 5, HEAT_CURSOR };

int heat_level(double amount, double most);
void draw_heat(const struct look *look, struct pen *pen, int upper, int lower);

#endif
