/* The two one-line graphs: the minimap above the rows, and the density of messages below them. */
#include <math.h>

#include "common/quantity.h"
#include "viewer/render/frame.h"

static void draw_caption(const struct frame *frame, int y, const char *caption)
{
    struct pen pen = {frame->grid, 0, y, frame->layout->labels.width};
    pen_right(&pen, frame_style(frame, ROLE_FAINT), pen.right, caption);
}

/* A match recolours its column, which keeps the graph readable; without colours it replaces it. */
static void tick_match(const struct frame *frame, struct glyph *glyph)
{
    if (frame->look->colors == COLORS_NONE)
        glyph->code = '|';
    else
        glyph->style.ink = frame_style(frame, ROLE_ALERT).ink;
}

static void tick_minimap(const struct frame *frame, const struct axis *axis)
{
    struct rect area = frame->layout->minimap;
    for (int column = 0; frame->match_columns && column < area.width; column++) {
        struct glyph *glyph = grid_at(frame->grid, area.x + column, area.y);
        if (glyph && frame->match_columns[column])
            tick_match(frame, glyph);
    }
    draw_bookmarks(frame, axis, area);
}

void draw_minimap(const struct frame *frame)
{
    struct rect area = frame->layout->minimap;
    if (area.height == 0)
        return;
    draw_caption(frame, area.y, frame->trace->has_mpi ? "MPI" : "active");
    struct axis axis = axis_over(frame->trace->span, area.width);
    bool zoomed = !same_span(frame->view->time, axis.span);
    int first_lit = axis_column(&axis, frame->view->time.start);
    int last_lit = axis_column(&axis, frame->view->time.end);
    const struct survey *survey = frame->whole_run;
    double load = 0;
    for (int column = 0; column < area.width; column++) {
        load += survey->plan.axis.columns == area.width
                    ? survey->load.changes[column] / survey->balance.compared
                    : 0;
        bool lit = zoomed && column >= first_lit && column <= last_lit;
        grid_put(frame->grid, area.x + column, area.y,
                 lower_block((int)lround(clamp_double(8 * load, 1, 8))),
                 frame_style(frame, lit ? ROLE_MINIMAP_LIT : ROLE_MINIMAP));
    }
    tick_minimap(frame, &axis);
}

void draw_density(const struct frame *frame)
{
    const struct layout *layout = frame->layout;
    const struct traffic *traffic = &frame->survey->traffic;
    if (!layout->has_density)
        return;
    int y = min_int(row_top(&frame->spacing, frame->survey->plan.row_count - 1) +
                        frame->spacing.bar + (frame->spacing.pitch > 1),
                    layout->cells.y + layout->cells.height);
    draw_caption(frame, y, "msgs");
    double most = 0;
    double count = 0;
    for (int column = 0; column < layout->cells.width; column++) {
        count += traffic->density.changes[column];
        most = max_double(most, count);
    }
    count = 0;
    for (int column = 0; column < layout->cells.width; column++) {
        count += traffic->density.changes[column];
        /* Seven eighths at most, to keep it apart from the last row. */
        if (count > 1e-3)
            grid_put(frame->grid, layout->cells.x + column, y,
                     lower_block(max_int((int)lround(7 * count / most), 1)),
                     frame_style(frame, ROLE_DENSITY));
    }
    struct quantity total = estimate(frame->survey, count_text(traffic->sent));
    /* The longest totals move into the margin, to stay clear of the graph. */
    int x = layout->busy.x + (text_width(total.text) >= layout->busy.width);
    struct pen pen = {frame->grid, x, y, x + layout->busy.width};
    pen_right(&pen, frame_style(frame, ROLE_FAINT), layout->busy.width, total.text);
}
