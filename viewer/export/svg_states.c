/* One row's states. As on the screen, upright edges are real states, and bands are a summary. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/export/svg_page.h"

enum {
    MOST_REAL_EDGES = 4, /* in one column, where an edge between two states counts twice */
    BAND_COLUMNS = 3,    /* a summary is a mean over this many, which is calmer and smaller */
    MOST_PAINTS = 64,
    MOST_PIECES = BAND_COLUMNS * (DURATION_BINS + 1),
    LEAST_LABELLED_BAR = 11,
};

/* In pixels. Thinner bands would only be specks, and go to the largest. */
#define THINNEST_BAND 0.3

/* All of the row that has one colour. Its last box stays open, in case the next continues it. */
struct paint {
    int32_t rgb;
    struct output data;
    double left, right, top, bottom;
};

struct painter {
    const struct svg_page *page;
    int row;
    const struct cell *cells;
    struct paint paints[MOST_PAINTS];
    int paint_count;
};

/* What one colour fills of a column, or of several. */
struct piece {
    int32_t rgb;
    double amount, position;
    int layer; /* in a summary, the lowest number is at the bottom */
};

struct pieces {
    struct piece items[MOST_PIECES];
    int count;
};

static void close_box(struct paint *paint)
{
    if (paint->right > paint->left)
        svg_box(&paint->data, paint->left, paint->top, paint->right - paint->left,
                paint->bottom - paint->top);
}

static void flush_paints(struct painter *painter)
{
    for (int i = 0; i < painter->paint_count; i++) {
        close_box(&painter->paints[i]);
        svg_path(painter->page->out, &painter->paints[i].data, "fill=\"#%06x\"",
                 (unsigned)painter->paints[i].rgb);
    }
    painter->paint_count = 0;
}

static struct paint *paint_of(struct painter *painter, int32_t rgb)
{
    for (int i = 0; i < painter->paint_count; i++)
        if (painter->paints[i].rgb == rgb)
            return &painter->paints[i];
    if (painter->paint_count == MOST_PAINTS)
        flush_paints(painter);
    painter->paints[painter->paint_count] = (struct paint){.rgb = rgb};
    return &painter->paints[painter->paint_count++];
}

static double tenths(double length)
{
    return round(10 * length) / 10;
}

/* From one column position to another, and between two shares of the bar's height. */
static void fill(struct painter *painter, int32_t rgb, double from, double to, double low,
                 double high)
{
    const struct svg_page *page = painter->page;
    double base = svg_row_middle(page, painter->row) + page->bar / 2;
    double left = tenths(page->left + from * svg_column_width(page));
    double right = tenths(page->left + to * svg_column_width(page));
    double top = tenths(base - min_double(high, 1) * page->bar);
    double bottom = tenths(base - low * page->bar);
    if (right <= left || bottom <= top)
        return;
    struct paint *paint = paint_of(painter, rgb);
    if (paint->right != left || paint->top != top || paint->bottom != bottom) {
        close_box(paint);
        paint->left = left;
        paint->top = top;
        paint->bottom = bottom;
    }
    paint->right = right;
}

static void add_piece(struct pieces *pieces, int32_t rgb, struct share share, int layer)
{
    if (share.amount <= 0)
        return;
    for (struct piece *old = pieces->items; old < pieces->items + pieces->count; old++)
        if (old->rgb == rgb) {
            old->position =
                (old->position * old->amount + share.moment) / (old->amount + share.amount);
            old->amount += share.amount;
            old->layer = min_int(old->layer, layer);
            return;
        }
    pieces->items[pieces->count++] =
        (struct piece){rgb, share.amount, share.moment / share.amount, layer};
}

static void add_waiting(const struct painter *painter, int column, struct pieces *pieces)
{
    const struct survey *survey = painter->page->survey;
    const struct cell *cell = &painter->cells[column];
    struct share waits =
        overlay_at(&survey->overlays[OVERLAY_WAITS], &survey->plan, painter->row, column);
    float members = (float)survey->plan.rows[painter->row].count;
    waits = (struct share){NONE, waits.amount / members, waits.moment / members};
    struct share rest = {NONE, -waits.amount, -waits.moment};
    for (int i = 0; i < cell->share_count; i++)
        if (painter->page->trace->categories[cell->shares[i].category].class != CALL_NONE) {
            rest.amount += cell->shares[i].amount;
            rest.moment += cell->shares[i].moment;
        }
    add_piece(pieces, svg_ink(painter->page, INK_WAITING), waits, 0);
    add_piece(pieces, svg_ink(painter->page, INK_IN_CALL), rest, 1);
}

static void add_column(const struct painter *painter, int column, struct pieces *pieces)
{
    const struct svg_page *page = painter->page;
    const struct cell *cell = &painter->cells[column];
    if (page->view->picture.coloring == COLORING_WAITING) {
        add_waiting(painter, column, pieces);
    } else if (page->survey->plan.by_duration) {
        for (int bin = 0; bin < DURATION_BINS; bin++)
            add_piece(pieces, svg_ink(page, bin), cell->durations[bin], -bin);
    } else if (cell->has_rarest && (cell->summary || cell->edges > MOST_REAL_EDGES)) {
        add_piece(pieces, svg_state_ink(page, cell->rarest), (struct share){NONE, 1, 0.5F}, 0);
    } else {
        for (const struct share *s = cell->shares; s < cell->shares + cell->share_count; s++) {
            bool is_call = page->trace->categories[s->category].class != CALL_NONE;
            add_piece(pieces, svg_state_ink(page, s->category), *s,
                      s->category + (is_call ? 0 : page->trace->category_count));
        }
    }
}

static int compare_positions(const void *left, const void *right)
{
    const struct piece *a = left;
    const struct piece *b = right;
    return (a->position > b->position) - (a->position < b->position);
}

static int compare_layers(const void *left, const void *right)
{
    return ((const struct piece *)left)->layer - ((const struct piece *)right)->layer;
}

static void paint_real_column(struct painter *painter, int column)
{
    struct pieces pieces = {.count = 0};
    add_column(painter, column, &pieces);
    qsort(pieces.items, (size_t)pieces.count, sizeof *pieces.items, compare_positions);
    double rest = 0;
    for (int i = 0; i < pieces.count; i++)
        rest += pieces.items[i].amount;
    double reached = 0;
    for (const struct piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        double from = clamp_double(piece->position - piece->amount / 2, reached, 1 - rest);
        reached = min_double(from + piece->amount, 1);
        rest -= piece->amount;
        fill(painter, piece->rgb, column + from, column + reached, 0, 1);
    }
}

static void paint_summary(struct painter *painter, int first, int count)
{
    struct pieces pieces = {.count = 0};
    for (int column = first; column < first + count; column++)
        add_column(painter, column, &pieces);
    qsort(pieces.items, (size_t)pieces.count, sizeof *pieces.items, compare_layers);
    struct piece *largest = pieces.items;
    for (int i = 0; i < pieces.count; i++)
        largest = pieces.items[i].amount > largest->amount ? &pieces.items[i] : largest;
    if (pieces.count > 0 && painter->page->view->picture.cells == CELLS_DOMINANT) {
        fill(painter, largest->rgb, first, first + count, 0, 1);
        return;
    }
    for (struct piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++)
        if (piece != largest && piece->amount / count * painter->page->bar < THINNEST_BAND) {
            largest->amount += piece->amount;
            piece->amount = 0;
        }
    double level = 0;
    for (int i = 0; i < pieces.count; i++) {
        double high = level + pieces.items[i].amount / count;
        fill(painter, pieces.items[i].rgb, first, first + count, level, high);
        level = high;
    }
}

/* One choice for the whole row, but for where previews force it, or the picture would flicker. */
static bool is_dense(const struct cell *cells, int columns)
{
    int crowded = 0;
    for (int i = 0; i < columns; i++)
        crowded += cells[i].edges > MOST_REAL_EDGES;
    return crowded > columns / 4;
}

static void paint_columns(struct painter *painter)
{
    int columns = painter->page->survey->plan.axis.columns;
    bool dense = is_dense(painter->cells, columns);
    int band = painter->page->view->picture.cells == CELLS_RARE ? 1 : BAND_COLUMNS;
    for (int first = 0; first < columns; first += band) {
        int count = min_int(band, columns - first);
        bool summary = false;
        for (const struct cell *cell = &painter->cells[first];
             cell < &painter->cells[first + count]; cell++)
            summary |= cell->summary || (dense && cell->edges > MOST_REAL_EDGES);
        if (summary)
            paint_summary(painter, first, count);
        for (int column = first; !summary && column < first + count; column++)
            paint_real_column(painter, column);
    }
    flush_paints(painter);
}

static bool shows_one_state(const struct cell *cell)
{
    return !cell->summary && cell->main_amount >= 0.5F;
}

static void label_state(const struct painter *painter, int first, int count)
{
    enum { PADDING = 3 };
    const struct svg_page *page = painter->page;
    const struct occurrence *state = &painter->cells[first].main;
    const struct category *category = &page->trace->categories[state->category];
    const char *name = call_short_name(category->name);
    double room = count * svg_column_width(page) - 2 * PADDING;
    if (page->bar < LEAST_LABELLED_BAR || svg_text_width(name, SVG_SMALL_FONT) > room)
        return;
    struct pieces pieces = {.count = 0};
    add_column(painter, first + min_int(1, count - 1), &pieces);
    bool is_dark = pieces.count > 0 && shade_of(pieces.items[0].rgb).lightness < 0.58F;
    char *full = must_format("%s %s", name, duration_text(span_length(state->span)).text);
    svg_text(page->out, page->left + first * svg_column_width(page) + PADDING,
             svg_row_middle(page, painter->row),
             is_dark ? "class=\"s\" fill=\"#fff\"" : "class=\"s\"",
             svg_text_width(full, SVG_SMALL_FONT) <= room ? full : name);
    free(full);
}

/* Names the states that are wide enough, and parts neighbours of one colour. */
static void mark_states(const struct painter *painter)
{
    enum { LEAST_PARTED_COLUMNS = 3 };
    const struct svg_page *page = painter->page;
    const struct cell *cells = painter->cells;
    int columns = page->survey->plan.axis.columns;
    struct output partings = {0};
    for (int first = 0, end = 1; first < columns; first = end++) {
        if (!shows_one_state(&cells[first]))
            continue;
        const struct occurrence *state = &cells[first].main;
        while (end < columns && shows_one_state(&cells[end]) &&
               same_occurrence(&cells[end].main, state))
            end++;
        label_state(painter, first, end - first);
        if (first > 0 && end - first >= LEAST_PARTED_COLUMNS &&
            shows_one_state(&cells[first - 1]) &&
            svg_state_ink(page, cells[first - 1].main.category) ==
                svg_state_ink(page, state->category)) {
            svg_point(&partings, 'M', page->left + first * svg_column_width(page),
                      svg_row_middle(page, painter->row) - page->bar / 2);
            svg_step(&partings, 'v', page->bar);
        }
    }
    svg_path(page->out, &partings, "stroke=\"#fff\" stroke-width=\".6\"");
}

void svg_states(const struct svg_page *page, int row)
{
    struct painter painter = {page, row, page->survey->strips[row].cells, .paint_count = 0};
    struct output ground = {0};
    svg_box(&ground, page->left, svg_row_middle(page, row) - page->bar / 2,
            page->right - page->left, page->bar);
    svg_path(page->out, &ground, "fill=\"#f1f2f4\"");
    paint_columns(&painter);
    mark_states(&painter);
}
