#include "viewer/render/frame.h"

struct frame frame_of(struct scene *scene, const struct inspection *inspection, struct grid *grid)
{
    const struct survey *survey = scene_survey(scene, SCOPE_VIEW);
    return (struct frame){
        .grid = grid,
        .trace = scene->view->trace,
        .view = scene->view,
        .look = &scene->look,
        .swatches = scene->swatches,
        .layout = &scene->layout,
        .survey = survey,
        .whole_run = scene_whole_run(scene),
        .inspection = inspection,
        .axis = &survey->plan.axis,
        .spacing = layout_rows(&scene->layout, scene->view, survey->plan.row_count),
        .fold = scene->rows.fold,
        .rows_above = scene->rows.scroll > 0,
        .rows_below = scene->rows.scroll + scene->rows.visible < scene->rows.count,
        .cursor_row = scene->view->cursor.shown ? scene_drawn_cursor_row(scene) : NONE,
    };
}

struct quantity estimate(const struct survey *survey, struct quantity figure)
{
    struct quantity marked;
    snprintf(marked.text, sizeof marked.text, "~%.60s", figure.text);
    return survey_is_exact(survey) ? figure : marked;
}

static bool is_outlier(const struct frame *frame, const struct row *row)
{
    const struct survey *survey = frame->survey;
    return row->count == 1 && !row_is_part(row) &&
           outliers_include(&survey->balance.outliers, survey->plan.members[row->first]);
}

static int tagged_members(const struct frame *frame, const struct row *row)
{
    int tagged = 0;
    for (int member = row->first; !row_is_part(row) && member < row->first + row->count; member++)
        tagged += frame->view->tagged[frame->survey->plan.members[member]];
    return tagged;
}

static void draw_row_label(const struct frame *frame, int index)
{
    const struct row *row = &frame->survey->plan.rows[index];
    bool at_cursor = index == frame->cursor_row;
    enum role role = is_outlier(frame, row) ? ROLE_STRONG_ACCENT
                     : row_is_part(row)     ? ROLE_FAINT
                                            : ROLE_PLAIN;
    struct pen pen = {frame->grid, 0, row_middle(&frame->spacing, index),
                      frame->layout->labels.width};
    bool is_pinned = row->first < frame->view->pinned && !row_is_part(row);
    struct row_name label = row_label(row, &frame->survey->plan, frame->trace);
    char text[sizeof label.text + 2];
    snprintf(text, sizeof text, "%s%s", is_pinned ? "^ " : "", label.text);
    pen_glyph(&pen, frame_style(frame, ROLE_ACCENT), at_cursor ? U'▶' : ' ');
    int tagged = tagged_members(frame, row);
    pen_right(&pen, frame_style(frame, tagged == row->count ? ROLE_CHOSEN : role),
              pen.right - pen.x, text);
    if (tagged > 0)
        grid_put(frame->grid, pen.right, pen.y, tagged == row->count ? U'*' : U'•',
                 frame_style(frame, ROLE_CHOSEN));
}

static void draw_busy(const struct frame *frame, int index)
{
    const struct survey *survey = frame->survey;
    const struct row *row = &survey->plan.rows[index];
    struct rect area = frame->layout->busy;
    if (!survey->done || row_is_part(row) || area.height == 0)
        return;
    double sum = 0;
    for (int member = row->first; member < row->first + row->count; member++)
        sum += survey->balance.busy[survey->plan.members[member]];
    struct pen pen = pen_in(frame->grid, area, row_middle(&frame->spacing, index) - area.y);
    pen_right(&pen, frame_style(frame, is_outlier(frame, row) ? ROLE_STRONG_ACCENT : ROLE_FAINT),
              area.width, estimate(survey, percent_text(sum / row->count, 0)).text);
}

/* On a selection the cursor needs no mark of its own: the ruler and the label point at it. */
static void draw_cursor(const struct frame *frame)
{
    int first;
    int last;
    int column = axis_column(frame->axis, frame->view->cursor.time);
    if (frame->cursor_row == NONE || (selection_columns(frame, frame->cursor_row, &first, &last) &&
                                      first <= column && column <= last))
        return;
    for (int line = 0; line < frame->spacing.bar; line++)
        draw_mark(frame, frame->layout->cells.x + column,
                  row_top(&frame->spacing, frame->cursor_row) + line, U'┃',
                  frame_style(frame, ROLE_STRONG_ACCENT));
}

void draw_timeline(const struct frame *frame)
{
    int rows = frame->survey->plan.row_count;
    draw_minimap(frame);
    draw_ruler(frame);
    for (int row = 0; row < rows; row++) {
        draw_row_label(frame, row);
        draw_cells(frame, row);
        draw_busy(frame, row);
    }
    draw_messages(frame);
    for (int row = 0; row < rows; row++) {
        draw_events(frame, row);
        draw_state_labels(frame, row);
    }
    struct style faint = frame_style(frame, ROLE_FAINT);
    if (frame->rows_above)
        grid_put(frame->grid, 0,
                 row_middle(&frame->spacing, min_int(frame->view->pinned, rows - 1)), U'↑', faint);
    if (frame->rows_below)
        grid_put(frame->grid, 0, row_middle(&frame->spacing, rows - 1), U'↓', faint);
    draw_cursor(frame);
    draw_density(frame);
    draw_legend_line(frame);
    draw_sidebar(frame);
}
