#include "viewer/render/strokes.h"

#include <stdlib.h>

#include "common/memory.h"

enum { MOVE_BYTES = 4, ERASE_BYTES = 5, COLOR_BYTES = 9, SEEN_ON_SPACES = REVERSE | UNDERLINE };

/* A layer of fewer cells gains less by its place among the others than by a pen that is alike. */
enum { LARGE_LAYER = 100 };

/* A cell that differs. */
struct change {
    struct style style;
    int place;
};

/* The changes of one style, in reading order. */
struct layer {
    const struct change *changes;
    size_t count;
};

struct tour {
    const struct grid *wanted;
    bool *pending;        /* for each cell */
    struct style *styles; /* of each pending cell's layer */
    enum erasing erasing;
    stroke_taker *take;
    void *context;
    struct style pen;
    int x, y;
};

static bool is_blank(struct glyph glyph)
{
    return glyph.code == ' ' && !glyph.accent && !(glyph.style.attributes & SEEN_ON_SPACES);
}

static struct style visible_style(struct glyph glyph)
{
    return is_blank(glyph) ? (struct style){COLOR_DEFAULT, glyph.style.paper, 0} : glyph.style;
}

bool look_alike(struct glyph a, struct glyph b)
{
    return a.code == b.code && a.accent == b.accent &&
           (a.code == 0 || same_style(visible_style(a), visible_style(b)));
}

bool needs_reset(struct style from, struct style to)
{
    return (from.attributes & ~to.attributes) ||
           (to.ink == COLOR_DEFAULT && from.ink != COLOR_DEFAULT) ||
           (to.paper == COLOR_DEFAULT && from.paper != COLOR_DEFAULT);
}

static int place_of(const struct tour *tour, int x, int y)
{
    return y * tour->wanted->width + x;
}

static struct glyph glyph_at(const struct tour *tour, int x, int y)
{
    return tour->wanted->glyphs[place_of(tour, x, y)];
}

static bool is_pending(const struct tour *tour, int x, int y)
{
    return x >= 0 && x < tour->wanted->width && y >= 0 && y < tour->wanted->height &&
           tour->pending[place_of(tour, x, y)];
}

static bool is_of_layer(const struct tour *tour, int x, int y)
{
    return is_pending(tour, x, y) && same_style(tour->styles[place_of(tour, x, y)], tour->pen);
}

static bool pen_can_draw(const struct tour *tour, int x)
{
    struct glyph glyph = glyph_at(tour, x, tour->y);
    return glyph.code != 0 &&
           look_alike(glyph, (struct glyph){glyph.code, glyph.accent, tour->pen});
}

static bool wants_space(const struct tour *tour, int x)
{
    return look_alike(glyph_at(tour, x, tour->y), (struct glyph){' ', 0, tour->pen});
}

/* Draws the cell under the cursor; or, if the pen cannot, a space for a later layer to cover. */
static void put(struct tour *tour)
{
    struct stroke stroke = {tour->x, tour->y, {' ', 0, tour->pen}, 0};
    if (pen_can_draw(tour, tour->x)) {
        stroke.glyph = glyph_at(tour, tour->x, tour->y);
        stroke.glyph.style = tour->pen;
        tour->pending[place_of(tour, tour->x, tour->y)] = false;
    }
    tour->take(tour->context, &stroke);
    tour->x++;
}

/* Erases the layer's blanks from the cursor on, and what is pending between them, if that pays. */
static bool erase(struct tour *tour)
{
    if (tour->erasing < (tour->pen.paper == COLOR_DEFAULT ? ERASES_TO_DEFAULT : ERASES_TO_ANY) ||
        (tour->pen.attributes & SEEN_ON_SPACES) || !wants_space(tour, tour->x))
        return false;
    int end = tour->x;
    int saved = 0;
    for (int x = tour->x; x < tour->wanted->width; x++) {
        bool pending = is_pending(tour, x, tour->y);
        if (pending && wants_space(tour, x)) {
            saved += 1 + (x - end < MOVE_BYTES ? x - end : MOVE_BYTES);
            end = x + 1;
        } else if (!wants_space(tour, x) && (!pending || is_of_layer(tour, x, tour->y))) {
            break;
        }
    }
    if (saved <= ERASE_BYTES + 1)
        return false;
    tour->take(tour->context,
               &(struct stroke){tour->x, tour->y, {' ', 0, tour->pen}, end - tour->x});
    for (int x = tour->x; x < end; x++)
        if (wants_space(tour, x))
            tour->pending[place_of(tour, x, tour->y)] = false;
    return true;
}

/* Whether writing through to more of the layer takes fewer bytes than a move. */
static bool is_near_more(const struct tour *tour)
{
    int bytes = 0;
    for (int x = tour->x; x < tour->wanted->width && bytes < MOVE_BYTES; x++) {
        bool pending = is_pending(tour, x, tour->y);
        if (pending && pen_can_draw(tour, x))
            return true;
        if (!pending && (!pen_can_draw(tour, x) || glyph_at(tour, x, tour->y).accent))
            return false;
        bytes += pending || glyph_at(tour, x, tour->y).code <= '~' ? 1 : 3;
    }
    return false;
}

static void draw_run(struct tour *tour)
{
    while (is_near_more(tour) && !erase(tour))
        put(tour);
}

static bool try_move(struct tour *tour, int right, int down)
{
    int x = tour->x + right;
    int y = tour->y + down;
    if (!is_of_layer(tour, x, y) || is_of_layer(tour, x - 1, y))
        return false;
    tour->x = x;
    tour->y = y;
    return true;
}

/* To the start of a run of the layer. A step down or left is one byte, and a jump along the line
 * four or five. */
static bool move_nearby(struct tour *tour)
{
    for (int bytes = 1; bytes < MOVE_BYTES; bytes++)
        for (int down = 0; down <= bytes; down++)
            if (try_move(tour, down - bytes, down))
                return true;
    for (int down = 0; down <= 1; down++)
        for (int far = 1; far < 10; far++)
            if (try_move(tour, -far, down) || try_move(tour, far, down))
                return true;
    for (int far = 10; far < tour->wanted->width; far++)
        if (try_move(tour, -far, 0) || try_move(tour, far, 0))
            return true;
    return false;
}

static void draw_layer(struct tour *tour, struct layer layer)
{
    tour->pen = layer.changes->style;
    for (const struct change *each = layer.changes; each < layer.changes + layer.count; each++) {
        if (!tour->pending[each->place])
            continue;
        tour->x = each->place % tour->wanted->width;
        tour->y = each->place / tour->wanted->width;
        do
            draw_run(tour);
        while (move_nearby(tour));
    }
}

static int compare_changes(const void *left, const void *right)
{
    const struct change *a = left;
    const struct change *b = right;
    if (a->style.attributes != b->style.attributes)
        return a->style.attributes < b->style.attributes ? -1 : 1;
    if (a->style.paper != b->style.paper)
        return a->style.paper - b->style.paper;
    return a->style.ink != b->style.ink ? a->style.ink - b->style.ink : a->place - b->place;
}

/* The largest first: it has the most moves, and the most pending cells to write through. */
static int compare_layers(const void *left, const void *right)
{
    const struct layer *a = left;
    const struct layer *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return compare_changes(a->changes, b->changes);
}

/* About as many bytes as the change of pen takes. */
static int restyling_cost(struct style from, struct style to)
{
    bool resets = needs_reset(from, to);
    if (resets)
        from = (struct style){COLOR_DEFAULT, COLOR_DEFAULT, 0};
    return 2 * (resets + (from.attributes != to.attributes)) +
           COLOR_BYTES * ((from.ink != to.ink) + (from.paper != to.paper));
}

/* Brings to the front the layer whose pen is the cheapest to take up. */
static void choose_next(struct style pen, struct layer *layers, size_t count)
{
    struct layer *best = layers;
    for (struct layer *each = layers; each < layers + count; each++)
        if (restyling_cost(pen, each->changes->style) < restyling_cost(pen, best->changes->style))
            best = each;
    struct layer first = layers[0];
    layers[0] = *best;
    *best = first;
}

static void draw_changes(struct tour *tour, struct change *changes, size_t count)
{
    qsort(changes, count, sizeof *changes, compare_changes);
    struct layer *layers = must_allocate(count, sizeof *layers);
    size_t layer_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !same_style(changes[i].style, changes[i - 1].style))
            layers[layer_count++] = (struct layer){&changes[i], 0};
        layers[layer_count - 1].count++;
    }
    qsort(layers, layer_count, sizeof *layers, compare_layers);
    for (size_t i = 0; i < layer_count; i++) {
        if (layers[i].count < LARGE_LAYER)
            choose_next(tour->pen, &layers[i], layer_count - i);
        draw_layer(tour, layers[i]);
    }
    free(layers);
}

/* Blanks need no pen of their own where they touch text on the same paper. Passes that text's
 * style on along a line, in one direction. */
static void share_pens(struct tour *tour, int y, int direction)
{
    const struct style *text = NULL;
    for (int x = direction > 0 ? 0 : tour->wanted->width - 1; x >= 0 && x < tour->wanted->width;
         x += direction) {
        struct glyph glyph = glyph_at(tour, x, y);
        struct style *style = &tour->styles[place_of(tour, x, y)];
        if (!is_blank(glyph))
            text = is_pending(tour, x, y) && !(style->attributes & SEEN_ON_SPACES) ? style : NULL;
        else if (text && text->paper == style->paper)
            *style = *text;
        else
            text = NULL;
    }
}

void plan_strokes(const struct grid *shown, const struct grid *wanted, enum erasing erasing,
                  stroke_taker *take, void *context)
{
    int cells = wanted->width * wanted->height;
    struct tour tour = {.wanted = wanted,
                        .pending = must_allocate((size_t)cells, sizeof *tour.pending),
                        .styles = must_allocate((size_t)cells, sizeof *tour.styles),
                        .erasing = erasing,
                        .take = take,
                        .context = context,
                        .pen = {COLOR_DEFAULT, COLOR_DEFAULT, 0}};
    for (int place = 0; place < cells; place++) {
        struct glyph glyph = wanted->glyphs[place];
        tour.pending[place] = glyph.code != 0 && !look_alike(glyph, shown->glyphs[place]);
        tour.styles[place] = visible_style(glyph);
    }
    for (int y = 0; y < wanted->height; y++) {
        share_pens(&tour, y, -1);
        share_pens(&tour, y, 1);
    }
    struct change *changes = must_allocate((size_t)cells, sizeof *changes);
    size_t count = 0;
    for (int place = 0; place < cells; place++)
        if (tour.pending[place])
            changes[count++] = (struct change){tour.styles[place], place};
    draw_changes(&tour, changes, count);
    free(changes);
    free(tour.styles);
    free(tour.pending);
}
