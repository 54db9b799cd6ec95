#include "viewer/render/brush.h"

#include <ctype.h>
#include <math.h>

/* Less of a cell than this is rounding, not empty time. */
#define SLIVER 0.02F

/* Categories whose numbers of calls are within this factor are equally rare. */
#define SAME_RARITY 1.5

/* The two that a cell is drawn from. Empty time counts as the ink NONE. */
struct pair {
    struct share major, minor;
};

static void consider(struct pair *pair, struct share share)
{
    if (share.amount > pair->major.amount)
        *pair = (struct pair){share, pair->major};
    else if (share.amount > pair->minor.amount)
        pair->minor = share;
}

static struct share empty_time(const struct mix *mix)
{
    struct share empty = {NONE, 1 - mix->covered, 0.5F};
    for (int i = 0; i < mix->count; i++)
        empty.moment -= mix->shares[i].moment;
    empty.amount = empty.amount < SLIVER ? 0 : empty.amount;
    return empty;
}

enum sort { ANY_SORT, ONLY_LOW, ONLY_OTHERS };

static struct pair two_largest(const struct brush *brush, enum sort sort)
{
    struct pair pair = {{NONE, 0, 0}, {NONE, 0, 0}};
    for (int i = 0; i < brush->mix.count; i++) {
        struct share share = brush->mix.shares[i];
        if (sort == ANY_SORT || ink_is_low(brush->frame, share.category) == (sort == ONLY_LOW))
            consider(&pair, share);
    }
    if (sort != ONLY_LOW)
        consider(&pair, empty_time(&brush->mix));
    return pair;
}

int major_ink(const struct brush *brush)
{
    return two_largest(brush, ANY_SORT).major.category;
}

/* A coarse preview, or any that the filter could not be put to. */
static bool is_provisional(const struct brush *brush)
{
    const struct survey *survey = brush->frame->survey;
    return brush->cell->coarse || (survey->needs_drawables && survey->cost.previews > 0);
}

static int32_t color_of(const struct brush *brush, int ink)
{
    if (ink == NONE)
        return COLOR_DEFAULT;
    const struct swatch *swatch = &brush->frame->swatches[ink];
    if (ink == brush->selected.usual || ink == brush->selected.other)
        return swatch->bright;
    return is_provisional(brush) ? swatch->dim : swatch->color;
}

/* The terminal's own background can be had as ink only by reversing. */
static struct style two_tone(int32_t block, int32_t rest)
{
    return block == COLOR_DEFAULT && rest != COLOR_DEFAULT
               ? (struct style){rest, COLOR_DEFAULT, REVERSE}
               : (struct style){block, rest, 0};
}

static void put_all_lines(const struct brush *brush, uint32_t code, struct style style)
{
    grid_fill(brush->frame->grid, (struct rect){brush->x, brush->top, 1, brush->frame->spacing.bar},
              code, style);
}

static uint32_t letter_of(const struct brush *brush, struct share share)
{
    int letter = (unsigned char)brush->frame->swatches[share.category].letter;
    return (uint32_t)(share.amount >= 0.75F ? toupper(letter) : letter);
}

static void paint_solid(const struct brush *brush, struct share share)
{
    int32_t color = color_of(brush, share.category);
    if (share.category != NONE && brush->frame->swatches[share.category].shares_color)
        put_all_lines(brush, letter_of(brush, share),
                      (struct style){color_ink_on(color, brush->frame->look->colors), color, 0});
    else
        put_all_lines(brush, ' ', (struct style){COLOR_DEFAULT, color, 0});
}

/* Parts two states of one colour that follow each other. */
static void paint_seam(const struct brush *brush, struct share share)
{
    put_all_lines(brush, U'▏', two_tone(COLOR_DEFAULT, color_of(brush, share.category)));
}

static int eighths_of(float part, float other, int lines)
{
    return (int)lroundf(8 * (float)lines * part / (part + other));
}

static bool shows_seam(const struct cell *cell, struct pair pair)
{
    return cell->begins && pair.major.category != NONE &&
           eighths_of(pair.minor.amount, pair.major.amount, 1) == 0;
}

static float centre_of(struct share share)
{
    return share.moment / share.amount;
}

static void paint_edge(const struct brush *brush, struct pair pair)
{
    bool minor_first = centre_of(pair.minor) < centre_of(pair.major);
    struct share left = minor_first ? pair.minor : pair.major;
    struct share right = minor_first ? pair.major : pair.minor;
    int eighths = clamp_int(eighths_of(left.amount, right.amount, 1), 1, 7);
    put_all_lines(brush, left_block(eighths),
                  two_tone(color_of(brush, left.category), color_of(brush, right.category)));
}

static void paint_sparse(const struct brush *brush, int ink_before)
{
    struct pair pair = two_largest(brush, ANY_SORT);
    bool continues = pair.major.category == ink_before;
    if (pair.minor.amount == 0 || (brush->cell->edges == 0 && brush->mix.count < 2)) {
        if (continues && shows_seam(brush->cell, pair))
            paint_seam(brush, pair.major);
        else
            paint_solid(brush, pair.major);
    } else {
        paint_edge(brush, pair);
    }
}

static void paint_band(const struct brush *brush, int lower, int upper, int eighths)
{
    struct style style = two_tone(color_of(brush, lower), color_of(brush, upper));
    for (int line = brush->frame->spacing.bar - 1; line >= 0; line--, eighths -= 8) {
        int32_t whole = color_of(brush, eighths >= 8 ? lower : upper);
        bool is_split = eighths > 0 && eighths < 8;
        grid_put(brush->frame->grid, brush->x, brush->top + line,
                 is_split ? lower_block(eighths) : ' ',
                 is_split ? style : (struct style){COLOR_DEFAULT, whole, 0});
    }
}

static void paint_dense(const struct brush *brush)
{
    int lines = brush->frame->spacing.bar;
    struct pair low = two_largest(brush, ONLY_LOW);
    struct pair others = two_largest(brush, ONLY_OTHERS);
    int height = eighths_of(brush->mix.low, 1 - brush->mix.low, lines);
    if (height > 0 && height < 8 * lines) {
        paint_band(brush, low.major.category, others.major.category, height);
        return;
    }
    /* One class alone: its two largest, always the same way up, with empty time on top. */
    struct pair pair = height > 0                      ? low
                       : others.major.category != NONE ? others
                                                       : two_largest(brush, ANY_SORT);
    bool major_below = pair.minor.category == NONE ||
                       (pair.major.category != NONE && pair.major.category < pair.minor.category);
    struct share lower = major_below ? pair.major : pair.minor;
    struct share upper = major_below ? pair.minor : pair.major;
    int eighths = lower.amount > 0 ? eighths_of(lower.amount, upper.amount, lines) : 0;
    /* However little happens, it must not look like nothing. */
    paint_band(brush, lower.category, upper.category, max_int(eighths, upper.category == NONE));
}

static void paint_letter(const struct brush *brush, bool dense, int ink_before)
{
    struct pair pair = two_largest(brush, ANY_SORT);
    struct share share = pair.major.category != NONE ? pair.major : pair.minor;
    struct style style = {COLOR_DEFAULT, COLOR_DEFAULT, is_provisional(brush) ? DIM : 0};
    bool seam = !dense && pair.major.category == ink_before && shows_seam(brush->cell, pair);
    /* In a mix that is mostly empty, a letter would claim far more than is there. */
    uint32_t code =
        dense && share.amount < 0.5F && pair.major.category == NONE ? '_' : letter_of(brush, share);
    put_all_lines(brush, seam ? '|' : code, style);
}

/* Without block characters: the dominant colour, and a ramp or a bar in the second one. */
static void paint_ascii(const struct brush *brush, bool dense, int ink_before)
{
    struct pair pair = two_largest(brush, ANY_SORT);
    int eighths = eighths_of(pair.minor.amount, pair.major.amount, 1);
    struct style style =
        two_tone(color_of(brush, pair.minor.category), color_of(brush, pair.major.category));
    if (dense && (eighths > 0 || pair.major.category == NONE))
        put_all_lines(brush, (uint32_t) "..:=#"[eighths], style);
    else if (!dense && pair.major.category == NONE)
        put_all_lines(brush, '|', style);
    else if (!dense && pair.major.category == ink_before && shows_seam(brush->cell, pair))
        paint_seam(brush, pair.major);
    else
        paint_solid(brush, pair.major);
}

/* Then the one that fills the cell says more. */
static bool is_about_as_rare(const struct frame *frame, const struct share *largest, int rarest)
{
    if (!largest || frame->trace->categories[largest->category].is_folded)
        return false;
    const struct category_totals *totals = frame->whole_run->totals;
    double ratio = totals[largest->category].calls / max_double(totals[rarest].calls, 1);
    return ratio > 1 / SAME_RARITY && ratio < SAME_RARITY;
}

/* The ink of the rarest state that begins in the cell, unless the cell shows that anyway. */
static int rare_ink(const struct brush *brush, bool dense)
{
    if (!brush->cell->has_rarest ||
        is_about_as_rare(brush->frame, cell_largest_share(brush->cell), brush->cell->rarest))
        return NONE;
    const struct category_totals *run = &brush->frame->whole_run->totals[brush->cell->rarest];
    int ink =
        inks_of_state(brush->frame, brush->cell->rarest, run->inclusive / max_double(run->calls, 1))
            .usual;
    struct pair pair = two_largest(brush, ANY_SORT);
    bool draws_edges = !brush->frame->look->ascii && brush->frame->look->colors != COLORS_NONE;
    bool shows = pair.major.category == ink || (draws_edges && pair.minor.category == ink);
    return !dense && shows ? NONE : ink;
}

void paint_whole(const struct brush *brush, int ink)
{
    struct share all = {ink, 1, 0};
    if (brush->frame->look->colors == COLORS_NONE)
        put_all_lines(brush, letter_of(brush, all), frame_style(brush->frame, ROLE_PLAIN));
    else
        paint_solid(brush, all);
}

static bool is_one_color(const struct brush *brush, struct share major, bool dense)
{
    enum cell_mode mode = brush->frame->view->picture.cells;
    return major.category != NONE &&
           ((dense && (mode == CELLS_DOMINANT || mode == CELLS_RARE)) ||
            (brush->frame->swatches[major.category].shares_color && major.amount >= 0.5F));
}

void paint_cell(const struct brush *brush, bool dense, int ink_before)
{
    const struct look *look = brush->frame->look;
    struct pair pair = two_largest(brush, ANY_SORT);
    int rare = rare_ink(brush, dense);
    if (rare != NONE)
        paint_whole(brush, rare);
    else if (pair.major.category == NONE && pair.minor.category == NONE)
        return;
    else if (look->colors == COLORS_NONE)
        paint_letter(brush, dense, ink_before);
    else if (is_one_color(brush, pair.major, dense))
        paint_solid(brush, pair.major);
    else if (look->ascii)
        paint_ascii(brush, dense, ink_before);
    else if (dense)
        paint_dense(brush);
    else
        paint_sparse(brush, ink_before);
}
