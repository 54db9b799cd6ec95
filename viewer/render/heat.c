#include "viewer/render/heat.h"

#include <math.h>

#include "common/bounds.h"

static const int32_t rich_heat[HEAT_CURSOR + 1] = {236, 24, 31, 73, 150, 228, 201};
static const int32_t light_heat[HEAT_CURSOR + 1] = {254, 152, 110, 68, 25, 17, 201};
static const int32_t basic_heat[HEAT_CURSOR + 1] = {COLOR_DEFAULT, 4, 6, 2, 3, 1, 5};

int heat_level(double amount, double most)
{
    return amount > 0 ? (int)clamp_double(ceil(HEAT_LEVELS * amount / most), 1, HEAT_LEVELS) : 0;
}

void draw_heat(const struct look *look, struct pen *pen, int upper, int lower)
{
    const int32_t *colors = look->colors < COLORS_256 ? basic_heat
                            : look->light             ? light_heat
                                                      : rich_heat;
    if (look->ascii || look->colors == COLORS_NONE)
        pen_glyph(pen, theme_style(look, ROLE_PLAIN), (uint32_t) " .:=*#@"[max_int(upper, lower)]);
    else if (upper == lower)
        pen_glyph(pen, (struct style){COLOR_DEFAULT, colors[upper], 0}, ' ');
    else if (colors[lower] == COLOR_DEFAULT)
        pen_glyph(pen, (struct style){colors[upper], COLOR_DEFAULT, 0}, U'▀');
    else
        pen_glyph(pen, (struct style){colors[lower], colors[upper], 0}, U'▄');
}
