/* Shares a panel's area among its exhibits: side by side where they fit, else one below another. */
#ifndef VIEWER_UI_TABLES_TILING_H
#define VIEWER_UI_TABLES_TILING_H

#include "viewer/ui/tables/exhibit.h"

const struct exhibit_form *form_of(const struct exhibit *exhibit);

/* Sets each one's area. One that gets no room has no height; that is never the focused one. */
void tile_exhibits(struct exhibit *exhibits, int count, int focused, struct rect area);

#endif
