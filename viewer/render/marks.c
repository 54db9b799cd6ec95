/* What is drawn over the states of a row: events, and the states' own names. */
#include <ctype.h>

#include "common/quantity.h"
#include "viewer/render/inks.h"

enum { LABEL_FROM_CELLS = 7, SHORTEST_CUT_NAME = 5, EVENT_SPACING = 4 };

/* The colour that fills most of a glyph's cell. */
static int32_t glyph_ground(const struct glyph *glyph)
{
    bool mostly_ink = glyph->code >= U'▄' && glyph->code <= U'▌';
    bool reversed = glyph->style.attributes & REVERSE;
    if (mostly_ink)
        return reversed ? COLOR_DEFAULT : glyph->style.ink;
    return reversed ? glyph->style.ink : glyph->style.paper;
}

void draw_mark(const struct frame *frame, int x, int y, uint32_t code, struct style style)
{
    const struct glyph *under = grid_at(frame->grid, x, y);
    if (!under)
        return;
    if (frame->look->colors == COLORS_NONE) {
        style.attributes |= under->style.attributes & REVERSE;
    } else if (glyph_ground(under) != COLOR_DEFAULT) {
        style.paper = glyph_ground(under);
        style.ink = color_ink_on(style.paper, frame->look->colors);
    }
    grid_put(frame->grid, x, y, code, style);
}

/* Events in every cell would hide the states, so deep in such a run only some cells are marked. */
static bool is_thinned_out(const struct cell *cells, int column, int columns)
{
    if (column % EVENT_SPACING == 0 || cells[column].covered < 0.5F)
        return false;
    for (int near = column - EVENT_SPACING; near <= column + EVENT_SPACING; near++)
        if (near < 0 || near >= columns || cells[near].events == 0)
            return false;
    return true;
}

void draw_events(const struct frame *frame, int row)
{
    const struct cell *cells = frame->survey->strips[row].cells;
    int y = row_top(&frame->spacing, row);
    for (int column = 0; column < frame->axis->columns; column++) {
        const struct cell *cell = &cells[column];
        struct glyph *glyph = grid_at(frame->grid, frame->layout->cells.x + column, y);
        if (cell->events == 0 || !glyph || is_thinned_out(cells, column, frame->axis->columns))
            continue;
        struct style style = {frame->swatches[cell->event_category].color, COLOR_DEFAULT, 0};
        draw_mark(frame, frame->layout->cells.x + column, y, cell->events > 1 ? U'◈' : U'◆', style);
        if (stands_out(style.ink, glyph->style.paper))
            glyph->style.ink = style.ink;
    }
}

static bool is_filled_by(const struct cell *cell, const struct occurrence *state)
{
    return cell->main_amount > 0.9F && same_occurrence(&cell->main, state);
}

static bool is_letter_of(const struct frame *frame, int ink, uint32_t code)
{
    int letter = (unsigned char)frame->swatches[ink].letter;
    return code == (uint32_t)letter || code == (uint32_t)toupper(letter);
}

/* Labels move aside for marks and messages. The state's own letters may go, and so may the path. */
static bool is_free(const struct frame *frame, int column, int y, struct state_inks inks)
{
    const struct glyph *glyph = grid_at(frame->grid, frame->layout->cells.x + column, y);
    return glyph && (glyph->code == ' ' || is_letter_of(frame, inks.usual, glyph->code) ||
                     is_letter_of(frame, inks.other, glyph->code) ||
                     is_path_glyph(frame->look, glyph->code));
}

struct gap {
    int first, width;
};

/* The first that is `wanted` wide, or else the widest. */
static struct gap find_gap(const struct frame *frame, struct gap within, int y,
                           struct state_inks inks, int wanted)
{
    struct gap widest = {within.first, 0};
    struct gap current = widest;
    for (int column = within.first; column < within.first + within.width && widest.width < wanted;
         column++) {
        if (is_free(frame, column, y, inks))
            current.width++;
        else
            current = (struct gap){column + 1, 0};
        widest = current.width > widest.width ? current : widest;
    }
    return widest;
}

static void label_state(const struct frame *frame, const struct occurrence *state, struct gap cells,
                        int y)
{
    const char *name = call_short_name(frame->trace->categories[state->category].name);
    struct quantity duration = duration_text(span_length(state->span));
    struct state_inks inks = inks_of_state(frame, state->category, span_length(state->span));
    /* Among letters, a name needs a space on each side. */
    bool among_letters =
        frame->look->colors == COLORS_NONE || frame->swatches[inks.usual].shares_color;
    int margins = among_letters ? 3 : 0;
    int name_width = text_width(name);
    int full_width = name_width + 1 + text_width(duration.text);
    struct gap gap = find_gap(frame, cells, y, inks, full_width + max_int(margins, 1));
    int room = gap.width - margins;
    if (room < min_int(name_width, SHORTEST_CUT_NAME))
        return;

    int x = frame->layout->cells.x + gap.first;
    struct style style = grid_at(frame->grid, x, y)->style;
    if (is_path_glyph(frame->look, grid_at(frame->grid, x, y)->code))
        style.attributes |= UNDERLINE;
    else if (style.paper != COLOR_DEFAULT)
        style.ink = color_ink_on(style.paper, frame->look->colors);
    int width = room >= full_width ? full_width : min_int(name_width, room);
    struct pen pen = {frame->grid, x + (among_letters || room > width), y, x + gap.width};
    if (among_letters)
        pen_glyph(&pen, style, ' ');
    pen_left(&pen, style, min_int(name_width, room), name);
    if (room >= full_width)
        pen_format(&pen, style, " %s", duration.text);
    if (among_letters)
        pen_glyph(&pen, style, ' ');
}

void draw_state_labels(const struct frame *frame, int row)
{
    const struct cell *cells = frame->survey->strips[row].cells;
    for (int first = 0, end = 0; first < frame->axis->columns; first = max_int(end, first + 1)) {
        const struct occurrence *state = &cells[first].main;
        for (end = first; end < frame->axis->columns && is_filled_by(&cells[end], state);)
            end++;
        double length = span_length(state->span) * frame->axis->columns_per_second;
        if (end - first >= LABEL_FROM_CELLS - 1 && length >= LABEL_FROM_CELLS)
            label_state(frame, state, (struct gap){first, end - first},
                        row_middle(&frame->spacing, row));
    }
}
