/* A screen as glyphs and colours. ncurses, plain text and the tests all show the same grid. */
#ifndef VIEWER_RENDER_GRID_H
#define VIEWER_RENDER_GRID_H

#include <stddef.h>
#include <stdio.h>

#include "common/error.h"
#include "viewer/render/color.h"

enum attribute { BOLD = 1, DIM = 2, REVERSE = 4, UNDERLINE = 8 };

struct style {
    int32_t ink, paper;
    unsigned attributes;
};

struct glyph {
    uint32_t code;   /* 0 in the right half of a wide character */
    uint32_t accent; /* a combining mark, or 0 */
    struct style style;
};

struct rect {
    int x, y, width, height;
};

struct grid {
    int width, height;
    bool ascii; /* other characters are stored as their nearest ASCII */
    struct glyph *glyphs;
};

/* Blanks a grid, which starts zeroed, at a new size. */
void grid_reset(struct grid *grid, int width, int height, bool ascii);
void grid_free(struct grid *grid);

/* NULL outside the grid. */
struct glyph *grid_at(const struct grid *grid, int x, int y);

/* Each of these clips to the grid. */
void grid_put(struct grid *grid, int x, int y, uint32_t code, struct style style);
void grid_fill(struct grid *grid, struct rect area, uint32_t code, struct style style);

/* Writes UTF-8, with SGR sequences if `styled`. */
void grid_print(const struct grid *grid, bool styled, FILE *out);

static inline bool rect_holds(struct rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

static inline bool same_style(struct style a, struct style b)
{
    return a.ink == b.ink && a.paper == b.paper && a.attributes == b.attributes;
}

/* 0 to 8 eighths of a cell, filled from below or from the left. */
uint32_t lower_block(int eighths);
uint32_t left_block(int eighths);

#endif
