#include "viewer/render/palette.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/analysis/ranking.h"

enum { WHITE = 0xffffff, BLACK = 0x000000, MOST_DISTINCT = 24, LETTERS = 26 };
enum { RED = 1, GREEN, YELLOW, BLUE, MAGENTA, CYAN, GREY, BRIGHT = 8 };

/* In Oklab. Closer colours are hard to tell apart in thin bars. */
#define DISTINCT 0.085F

struct chooser {
    const struct look *look;
    struct shade taken[MOST_DISTINCT];
    int taken_count;
    unsigned basic_taken;
    uint32_t letters_taken;
    bool dot_taken;
};

static int32_t stored_rgb(const struct slog2_category *stored)
{
    return stored->color.red << 16 | stored->color.green << 8 | stored->color.blue;
}

/* The file's hue, calmer and darker so that marks read on it, yet clear of the background. */
static int32_t muted(int32_t rgb, bool light_background)
{
    float lightness = shade_of(rgb).lightness;
    rgb = rgb_mix(rgb, rgb_mix(BLACK, WHITE, 0.9 * lightness), 0.33);
    if (lightness < 0.45F)
        return rgb_mix(rgb, WHITE, 0.45 - lightness);
    return rgb_mix(rgb, BLACK, (lightness - 0.45) * (light_background ? 0.7 : 0.45));
}

/* The same hue at full strength. */
static int32_t lifted(int32_t rgb)
{
    int strongest = max_int(max_int(rgb >> 16, rgb >> 8 & 0xff), max_int(rgb & 0xff, 1));
    return rgb_mix(BLACK, rgb, 255.0 / strongest);
}

static bool take_if_free(struct chooser *chooser, int32_t color)
{
    struct shade shade = shade_of(color_rgb(color));
    for (int i = 0; i < chooser->taken_count; i++)
        if (shade_distance(shade, chooser->taken[i]) < DISTINCT)
            return false;
    chooser->taken[chooser->taken_count++] = shade;
    return true;
}

static int32_t distinct_color(struct chooser *chooser, int32_t own)
{
    static const int32_t spare[] = {32, 136, 168, 37,  97, 166, 29,  131, 110, 107,
                                    25, 175, 94,  141, 23, 180, 125, 58,  244, 54};
    if (chooser->taken_count == MOST_DISTINCT || take_if_free(chooser, own))
        return own;
    for (size_t i = 0; i < COUNT_OF(spare); i++)
        if (take_if_free(chooser, spare[i]))
            return spare[i];
    return own;
}

static void derive_shades(struct swatch *swatch, const struct look *look)
{
    int32_t rgb = color_rgb(swatch->color);
    swatch->dim = color_nearest(rgb_mix(rgb, look->light ? WHITE : BLACK, 0.3), look->colors);
    swatch->bright = color_nearest(rgb_mix(lifted(rgb), WHITE, 0.4), look->colors);
}

static void choose_rich(struct chooser *chooser, int32_t rgb, bool is_state, struct swatch *swatch)
{
    const struct look *look = chooser->look;
    swatch->color =
        color_nearest(is_state || look->light ? muted(rgb, look->light) : rgb_mix(rgb, WHITE, 0.25),
                      look->colors);
    if (is_state)
        swatch->color = distinct_color(chooser, swatch->color);
    derive_shades(swatch, look);
}

static int32_t nearest_basic(int32_t rgb, int32_t last, unsigned taken)
{
    int32_t nearest = NONE;
    float least = INFINITY;
    for (int32_t color = RED; color <= last; color++) {
        /* Bright twins are a last resort: they are close to the colours already in use. */
        float distance = shade_distance(shade_of(rgb), shade_of(color_rgb(color))) +
                         (color > GREY ? 1.0F : 0.0F);
        if (!(taken & 1U << color) && distance < least) {
            least = distance;
            nearest = color;
        }
    }
    return nearest;
}

static void choose_basic(struct chooser *chooser, int32_t rgb, const struct category *category,
                         struct swatch *swatch)
{
    static const int32_t by_class[] = {
        [CALL_NONE] = GREEN,   [CALL_POINT_TO_POINT] = RED,
        [CALL_POLL] = YELLOW,  [CALL_COLLECTIVE] = MAGENTA,
        [CALL_IO] = BLUE,      [CALL_OTHER] = CYAN,
        [CALL_LOGGING] = CYAN,
    };
    /* White is left to the marks that are drawn over states. */
    unsigned unfit = 1U << GREY;
    int32_t last = chooser->look->colors == COLORS_16 ? BRIGHT + CYAN : CYAN;
    if (category->topology != SLOG2_STATE) {
        swatch->color = nearest_basic(rgb, CYAN, 0);
    } else {
        swatch->color = nearest_basic(rgb, last, chooser->basic_taken | unfit);
        swatch->shares_color = swatch->color == NONE;
        if (swatch->shares_color)
            swatch->color = by_class[category->class];
        chooser->basic_taken |= 1U << swatch->color;
    }
    swatch->dim = swatch->color;
    swatch->bright = GREY;
}

static char choose_letter(struct chooser *chooser, const struct category *category)
{
    if (category->class == CALL_NONE && !chooser->dot_taken) {
        chooser->dot_taken = true;
        return '.';
    }
    char first = '\0';
    const char *const sources[] = {call_short_name(category->own_name),
                                   "abcdefghijklmnopqrstuvwxyz"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        for (const char *at = sources[i]; *at != '\0'; at++) {
            int place = tolower((unsigned char)*at) - 'a';
            if (place < 0 || place >= LETTERS)
                continue;
            if (first == '\0')
                first = (char)('a' + place);
            if (!(chooser->letters_taken & 1U << place)) {
                chooser->letters_taken |= 1U << place;
                return (char)('a' + place);
            }
        }
    return first;
}

struct swatch *palette_choose(const struct trace *trace, const struct survey *whole_run,
                              const struct look *look)
{
    struct swatch *swatches = must_allocate((size_t)trace->category_count, sizeof *swatches);
    for (int i = 0; i < trace->category_count; i++)
        swatches[i] = (struct swatch){COLOR_DEFAULT, COLOR_DEFAULT, COLOR_DEFAULT, '#', false};

    struct chooser chooser = {.look = look};
    struct ranking ranking = rank_categories(trace, whole_run, BY_SELF);
    for (int i = 0; i < ranking.count; i++) {
        const struct category *category = &trace->categories[ranking.categories[i]];
        struct swatch *swatch = &swatches[ranking.categories[i]];
        int32_t rgb = stored_rgb(&trace->stored_categories[ranking.categories[i]]);
        bool is_state = category->topology == SLOG2_STATE;
        if (is_state)
            swatch->letter = choose_letter(&chooser, category);
        if (look->colors >= COLORS_256)
            choose_rich(&chooser, rgb, is_state, swatch);
        else if (look->colors != COLORS_NONE)
            choose_basic(&chooser, rgb, category, swatch);
    }
    free(ranking.categories);
    return swatches;
}

struct ink {
    const char *name;
    char letter;
    int32_t rich, basic;
};

/* Classes have the colours of Okabe and Ito, which stay apart in every kind of colour blindness.
 * Durations grow lighter as they grow longer. */
static const struct ink inks[COLORINGS][MOST_INKS] =
    {
        [COLORING_CLASS] =
            {
                [CALL_NONE] = {"compute", '.', 36, CYAN},
                [CALL_POINT_TO_POINT] = {"point-to-point", 'p', 166, RED},
                [CALL_POLL] = {"polling", 't', 185, YELLOW},
                [CALL_COLLECTIVE] = {"collective", 'c', 25, BLUE},
                [CALL_IO] = {"I/O", 'i', 117, GREEN},
                [CALL_OTHER] = {"other MPI", 'o', 175, MAGENTA},
                [CALL_LOGGING] = {"logging", 'l', 250, GREY},
            },
        [COLORING_WAITING] =
            {
                [INK_WAITING] = {"waiting", 'w', 166, RED},
                [INK_IN_CALL] = {"other MPI", 'm', 74, CYAN},
                [INK_WORKING] = {"compute", '.', 240, BLUE},
            },
        [COLORING_DURATION] =
            {
                {NULL, '1', 18, BLUE},
                {NULL, '2', 55, BLUE},
                {NULL, '3', 91, CYAN},
                {NULL, '4', 126, GREEN},
                {NULL, '5', 167, MAGENTA},
                {NULL, '6', 208, RED},
                {NULL, '7', 220, YELLOW},
                {NULL, '8', 230, GREY},
            },
};

const char *ink_name(enum coloring coloring, int place)
{
    return inks[coloring][place].name;
}

static struct swatch swatch_of(int32_t rich, int32_t basic, char letter, const struct look *look)
{
    struct swatch swatch = {COLOR_DEFAULT, COLOR_DEFAULT, COLOR_DEFAULT, letter, false};
    if (look->colors >= COLORS_256) {
        swatch.color = rich;
        derive_shades(&swatch, look);
    } else if (look->colors != COLORS_NONE) {
        swatch.color = swatch.dim = basic;
        swatch.bright = GREY;
    }
    return swatch;
}

void palette_apply(struct swatch *swatches, const struct swatch *chosen, int category_count,
                   const struct picture *picture, const struct look *look)
{
    memcpy(swatches, chosen, (size_t)category_count * sizeof *swatches);
    for (int i = 0; i < picture->edit_count; i++) {
        const struct category_edit *edit = &picture->edits[i];
        if (edit->rgb != NONE)
            swatches[edit->category] =
                swatch_of(color_nearest(edit->rgb, look->colors), nearest_basic(edit->rgb, GREY, 0),
                          chosen[edit->category].letter, look);
    }
    const struct ink *own = inks[picture->coloring];
    for (int i = 0; i < MOST_INKS && own[i].letter != '\0'; i++) {
        struct swatch *swatch = &swatches[category_count + i];
        *swatch = swatch_of(own[i].rich, own[i].basic, own[i].letter, look);
        swatch->shares_color = swatch->color == BLUE && i > 0 && own[i - 1].basic == BLUE;
    }
}
