#include "viewer/render/color.h"

#include <math.h>

/* Users change the first 16 entries, so only those after them are fit to stand for an RGB. */
enum { FIRST_CUBE_ENTRY = 16, FIRST_GREY_ENTRY = 232, PALETTE_SIZE = 256 };
enum { BASIC_BLACK = 0, BASIC_WHITE = 7, BRIGHT_WHITE = 15, CUBE_BLACK = 16, CUBE_WHITE = 231 };

static int32_t cube_level(int32_t step)
{
    return step == 0 ? 0 : 55 + 40 * step;
}

int32_t color_rgb(int32_t color)
{
    static const int32_t basic[FIRST_CUBE_ENTRY] = {
        0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
        0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
    };
    if (color >= COLOR_DIRECT)
        return color - COLOR_DIRECT;
    if (color >= FIRST_GREY_ENTRY)
        return 0x010101 * (8 + 10 * (color - FIRST_GREY_ENTRY));
    if (color < FIRST_CUBE_ENTRY)
        return basic[color];
    color -= FIRST_CUBE_ENTRY;
    return cube_level(color / 36) << 16 | cube_level(color / 6 % 6) << 8 | cube_level(color % 6);
}

static float linear_light(int32_t channel)
{
    return powf((float)(channel & 0xff) / 255, 2.2F);
}

struct shade shade_of(int32_t rgb)
{
    float red = linear_light(rgb >> 16);
    float green = linear_light(rgb >> 8);
    float blue = linear_light(rgb);
    float l = cbrtf(0.4122F * red + 0.5363F * green + 0.0514F * blue);
    float m = cbrtf(0.2119F * red + 0.6807F * green + 0.1074F * blue);
    float s = cbrtf(0.0883F * red + 0.2817F * green + 0.6300F * blue);
    return (struct shade){0.2105F * l + 0.7936F * m - 0.0041F * s,
                          1.9780F * l - 2.4286F * m + 0.4506F * s,
                          0.0259F * l + 0.7828F * m - 0.8087F * s};
}

float shade_distance(struct shade a, struct shade b)
{
    float lightness = a.lightness - b.lightness;
    return sqrtf(lightness * lightness + (a.a - b.a) * (a.a - b.a) + (a.b - b.b) * (a.b - b.b));
}

int32_t rgb_mix(int32_t from, int32_t to, double amount)
{
    int32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |=
            (int32_t)lround((from >> shift & 0xff) * (1 - amount) + (to >> shift & 0xff) * amount)
            << shift;
    return mixed;
}

static struct shade shade_of_color(int32_t color)
{
    static struct shade palette[PALETTE_SIZE];
    if (color >= COLOR_DIRECT)
        return shade_of(color_rgb(color));
    if (palette[color].lightness == 0)
        palette[color] = shade_of(color_rgb(color));
    return palette[color];
}

int32_t color_nearest(int32_t rgb, enum color_depth depth)
{
    if (depth == COLORS_DIRECT)
        return COLOR_DIRECT | rgb;
    struct shade wanted = shade_of(rgb);
    float chroma = hypotf(wanted.a, wanted.b);
    int32_t nearest = FIRST_CUBE_ENTRY;
    float least = INFINITY;
    for (int32_t entry = FIRST_CUBE_ENTRY; entry < PALETTE_SIZE; entry++) {
        /* The cube has nothing between 0 and 95: err on the calm side, not the garish one. */
        struct shade shade = shade_of_color(entry);
        float excess = fmaxf(hypotf(shade.a, shade.b) - chroma, 0);
        float distance = shade_distance(wanted, shade) + excess / 2;
        if (distance < least) {
            least = distance;
            nearest = entry;
        }
    }
    return nearest;
}

int32_t color_ink_on(int32_t color, enum color_depth depth)
{
    bool is_light = shade_of_color(color).lightness > 0.68F;
    if (depth >= COLORS_256)
        return is_light ? CUBE_BLACK : CUBE_WHITE;
    return is_light ? BASIC_BLACK : depth == COLORS_16 ? BRIGHT_WHITE : BASIC_WHITE;
}

bool stands_out(int32_t ink, int32_t paper)
{
    return ink != COLOR_DEFAULT && paper != COLOR_DEFAULT &&
           shade_distance(shade_of(color_rgb(ink)), shade_of(color_rgb(paper))) > 0.2F;
}
