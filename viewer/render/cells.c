/* Draws a row: tells its dense stretches from its sparse ones, and lights the selection. */
#include "viewer/render/brush.h"

/* A stretch of crowded cells is dense from this many on, if they are half of it. */
enum { DENSE_FROM = 6, STRETCH_GAP = 6, FEW_EDGES = 32 };

/* Whether one edge between two states would be a poor account of the cell. */
static bool is_crowded(const struct cell *cell, const struct axis *axis)
{
    double main_cells = span_length(cell->main.span) * axis->columns_per_second;
    bool held_by_long_state =
        cell->main_amount > 0.4F && main_cells >= 2 && cell->edges <= FEW_EDGES;
    return cell->summary || (cell->edges > 0 && !held_by_long_state);
}

/* Finds the stretch that starts at a crowded cell: it ends before STRETCH_GAP that are not. */
static int stretch_end(const struct cell *cells, int first, const struct axis *axis, bool *dense)
{
    int last = first;
    int crowded = 0;
    for (int column = first; column < axis->columns && column <= last + STRETCH_GAP; column++)
        if (is_crowded(&cells[column], axis)) {
            crowded++;
            last = column;
        }
    *dense = crowded >= DENSE_FROM && 2 * crowded >= last - first + 1;
    return last;
}

bool selection_columns(const struct frame *frame, int index, int *first, int *last)
{
    const struct view *view = frame->view;
    const struct survey_plan *plan = &frame->survey->plan;
    const struct row *row = &plan->rows[index];
    struct slog2_span seen = span_clip(view->selection.span, frame->axis->span);
    if (!view->has_selection || span_length(seen) < 0)
        return false;
    int timeline = timeline_of(view->timelines, view->selection.line);
    int own_row =
        rows_find(plan->rows, plan->row_count, view_place_of(view, timeline) - view->first);
    bool on_opened_part = index == frame->cursor_row && plan->members[row->first] == timeline;
    *first = axis_column(frame->axis, seen.start);
    *last = axis_column(frame->axis, seen.end);
    return index == own_row || on_opened_part;
}

static struct state_inks selected_inks(const struct frame *frame)
{
    const struct occurrence *selection = &frame->view->selection;
    return inks_of_state(frame, selection->category, span_length(selection->span));
}

static void mark_selection(const struct frame *frame, int row, int first, int last)
{
    const struct occurrence *selection = &frame->view->selection;
    const struct cell *cells = frame->survey->strips[row].cells;
    bool fills_a_cell = false;
    for (int column = first; column <= last; column++)
        fills_a_cell |=
            cells[column].main_amount >= 0.5F && same_occurrence(&cells[column].main, selection);
    int top = row_top(&frame->spacing, row);
    int x = frame->layout->cells.x;
    if (last - first < 2 && !fills_a_cell) {
        first = last = axis_column(frame->axis, (selection->span.start + selection->span.end) / 2);
        struct brush brush = {frame, &cells[first], x + first, top,
                              .selected = selected_inks(frame)};
        paint_whole(&brush, brush.selected.usual);
    }
    /* A state whose children cover it has no cells of its own to light up. */
    bool colorless = frame->look->colors == COLORS_NONE;
    for (int column = first; column <= last && (colorless || !fills_a_cell); column++) {
        struct glyph *glyph = grid_at(frame->grid, x + column, top + frame->spacing.bar - 1);
        if (glyph)
            glyph->style.attributes |= colorless ? REVERSE : UNDERLINE;
    }
}

void draw_cells(const struct frame *frame, int row)
{
    const struct cell *cells = frame->survey->strips[row].cells;
    int first_selected = 0;
    int last_selected = 0;
    bool has_selection = selection_columns(frame, row, &first_selected, &last_selected);
    bool dense = false;
    int ink_before = NONE;
    for (int column = 0, stretch_last = -1; column < frame->axis->columns; column++) {
        const struct cell *cell = &cells[column];
        if (column > stretch_last && is_crowded(cell, frame->axis))
            stretch_last = stretch_end(cells, column, frame->axis, &dense);
        bool selected = has_selection && column >= first_selected && column <= last_selected &&
                        same_occurrence(&cell->main, &frame->view->selection);
        bool at_edge = has_selection && (column == first_selected || column == last_selected) &&
                       cell->main.category != frame->view->selection.category;
        struct brush brush = {frame,
                              cell,
                              frame->layout->cells.x + column,
                              row_top(&frame->spacing, row),
                              {NONE, NONE},
                              mix_of(frame, row, column)};
        /* In a shared colour, the neighbour that fills most of an edge would light up too. */
        if (selected || (at_edge && frame->view->picture.coloring == COLORING_CATEGORY))
            brush.selected = selected_inks(frame);
        paint_cell(&brush, cell->summary || (dense && column <= stretch_last), ink_before);
        ink_before = major_ink(&brush);
    }
    if (has_selection)
        mark_selection(frame, row, first_selected, last_selected);
    draw_path(frame, row);
}
