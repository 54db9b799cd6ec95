/* The ruler: one unit, ticks at 1, 2 or 5, and deep in a base time with offsets from it. */
#include <math.h>

#include "common/quantity.h"
#include "viewer/render/frame.h"

enum { LEAST_TICK_GAP = 8, MOST_DIGITS = 6 };

struct scale {
    double step, base;
    double base_step; /* the base is a multiple of it */
    struct time_unit unit;
};

static struct scale choose_scale(const struct axis *axis)
{
    struct scale scale = {.step = round_step(LEAST_TICK_GAP * axis_step(axis))};
    double furthest = max_double(fabs(axis->span.start), fabs(axis->span.end));
    if (furthest / scale.step >= pow(10, MOST_DIGITS - 2)) {
        scale.base_step = pow(10, ceil(log10(span_length(axis->span))));
        scale.base = floor(axis->span.start / scale.base_step) * scale.base_step;
        furthest = span_length(axis->span);
    }
    scale.unit = time_unit_for(furthest);
    return scale;
}

static bool is_in(const struct axis *axis, double time, int first_column, int count)
{
    int column = axis_column(axis, time);
    return span_holds(axis->span, time) && column >= first_column && column < first_column + count;
}

/* Whether the cursor or a bookmark stands in one of these columns. */
static bool has_mark(const struct frame *frame, int first_column, int count)
{
    const struct view *view = frame->view;
    for (int i = 0; i < view->bookmarks.count; i++)
        if (is_in(frame->axis, view->bookmarks.items[i].time, first_column, count))
            return true;
    return view->cursor.shown && is_in(frame->axis, view->cursor.time, first_column, count);
}

static void draw_ticks(const struct frame *frame, const struct scale *scale, struct pen *pen)
{
    const struct axis *axis = frame->axis;
    int decimals = decimals_for(scale->step / scale->unit.seconds);
    double first = ceil((axis->span.start - scale->base) / scale->step);
    for (int i = 0; i <= axis->columns / LEAST_TICK_GAP; i++) {
        double offset = (first + i) * scale->step;
        double position = axis_position(axis, scale->base + offset);
        int x = frame->layout->ruler.x + axis_column(axis, scale->base + offset);
        if (position >= axis->columns || x < pen->x)
            continue;
        char label[64];
        snprintf(label, sizeof label, "%s%.*f", scale->base != 0 ? "+" : "", decimals,
                 offset / scale->unit.seconds + 0.0);
        pen->x = x;
        pen_glyph(pen, frame_style(frame, ROLE_RULE), U'│');
        /* With a mark on one of its digits, a number would read as another. */
        if (!has_mark(frame, pen->x - frame->layout->ruler.x, text_width(label)) &&
            pen->x + text_width(label) <= pen->right)
            pen_text(pen, frame_style(frame, ROLE_FAINT), label);
    }
}

static void mark_range(const struct frame *frame)
{
    struct slog2_span range;
    struct rect area = frame->layout->ruler;
    if (!view_range(frame->view, &range) || span_length(span_clip(range, frame->axis->span)) < 0)
        return;
    for (int column = axis_column(frame->axis, range.start);
         column <= axis_column(frame->axis, range.end); column++) {
        struct glyph *glyph = grid_at(frame->grid, area.x + column, area.y);
        if (glyph)
            glyph->style = frame_style(frame, ROLE_CHOSEN);
    }
}

void draw_ruler(const struct frame *frame)
{
    const struct layout *layout = frame->layout;
    struct scale scale = choose_scale(frame->axis);
    struct style faint = frame_style(frame, ROLE_FAINT);
    struct pen pen = {frame->grid, 0, layout->ruler.y, layout->labels.width};
    pen_right(&pen, faint, layout->labels.width, scale.unit.name);

    pen = pen_in(frame->grid, layout->ruler, 0);
    int base_end = pen.x;
    if (scale.base != 0) {
        pen_format(&pen, frame_style(frame, ROLE_PLAIN), "%s ",
                   time_text(scale.base, scale.base_step).text);
        base_end = pen.x;
    }
    draw_ticks(frame, &scale, &pen);
    int cursor_x = layout->ruler.x + axis_column(frame->axis, frame->view->cursor.time);
    if (frame->view->cursor.shown && cursor_x >= base_end)
        grid_put(frame->grid, cursor_x, layout->ruler.y, U'▼', frame_style(frame, ROLE_ACCENT));
    struct rect beside_base = layout->ruler;
    beside_base.width -= base_end - beside_base.x;
    beside_base.x = base_end;
    draw_bookmarks(frame, frame->axis, beside_base);
    mark_range(frame);

    pen = (struct pen){frame->grid, layout->busy.x, layout->ruler.y,
                       layout->busy.x + layout->busy.width};
    pen_right(&pen, faint, layout->busy.width, frame->trace->has_mpi ? "busy" : "active");
}
