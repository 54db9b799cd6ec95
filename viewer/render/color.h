/* Terminal colours: the default, an entry of the xterm palette, or direct RGB. */
#ifndef VIEWER_RENDER_COLOR_H
#define VIEWER_RENDER_COLOR_H

#include <stdbool.h>
#include <stdint.h>

enum { COLOR_DEFAULT = -1, COLOR_DIRECT = 1 << 24 }; /* COLOR_DIRECT | 0xRRGGBB */

/* How many colours the terminal has. */
enum color_depth {
    COLORS_NONE = 0,
    COLORS_8 = 8,
    COLORS_16 = 16,
    COLORS_256 = 256,
    COLORS_DIRECT = 1 << 24,
};

/* A colour in Oklab, where equal distances look equally far. */
struct shade {
    float lightness, a, b;
};

/* 0xRRGGBB of any colour but the default. */
int32_t color_rgb(int32_t color);

struct shade shade_of(int32_t rgb);
float shade_distance(struct shade a, struct shade b);

/* `amount` of the way from one RGB to another. */
int32_t rgb_mix(int32_t from, int32_t to, double amount);

/* The closest that a terminal with 256 colours or more can show. */
int32_t color_nearest(int32_t rgb, enum color_depth depth);

/* Black or white, whichever reads better on the colour. */
int32_t color_ink_on(int32_t color, enum color_depth depth);

/* Whether a mark in the one colour reads on the other. Never, if either is the default. */
bool stands_out(int32_t ink, int32_t paper);

#endif
