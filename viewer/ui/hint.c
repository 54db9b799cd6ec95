/* The hint line: what is under the cursor or, before there is one, the top finding. */
#include "common/quantity.h"
#include "viewer/analysis/finding.h"
#include "viewer/ui/describe.h"
#include "viewer/ui/screen.h"

enum { ROOM_FOR_MORE = 12, ROOM_FOR_MESSAGE = 72 };

static void write_range(const struct frame *frame, struct pen *pen, struct slog2_span range)
{
    double length = span_length(range);
    pen_text(pen, frame_style(frame, ROLE_STRONG_ACCENT), "range");
    pen_format(pen, frame_style(frame, ROLE_PLAIN), "  %s  %s",
               time_range_text(range.start, range.end, axis_step(frame->axis) / 2).text,
               duration_text(length).text);
}

static void write_selection(const struct frame *frame, struct pen *pen)
{
    describe_occurrence(frame, pen, &frame->view->selection);
    const struct inspection *inspection = frame->inspection;
    if (!inspection || pen->right - pen->x < ROOM_FOR_MORE)
        return;
    pen->x += 2;
    struct style faint = frame_style(frame, ROLE_FAINT);
    size_t count = inspection->message_count;
    if (count == 0)
        pen_text(pen, faint, inspection->info);
    else if (pen->right - pen->x < ROOM_FOR_MESSAGE)
        pen_format(pen, frame_style(frame, ROLE_PLAIN), "%zu message%s", count,
                   count == 1 ? "" : "s");
    else
        describe_message(frame, pen, ROLE_FAINT,
                         &inspection->messages[(size_t)frame->view->message % count]);
}

static void write_cell(const struct frame *frame, struct pen *pen, const struct cell *cell)
{
    struct style plain = frame_style(frame, ROLE_PLAIN);
    describe_cursor(frame, pen);
    if (cell->events > 0)
        pen_format(pen, plain, "%s×%s  ", frame->trace->categories[cell->event_category].name,
                   count_text(cell->events).text);
    struct share shares[CELL_SHARES];
    int count = sorted_shares(cell, shares);
    if (count == 0 && cell->events == 0)
        pen_text(pen, frame_style(frame, ROLE_FAINT), "no state");
    for (int i = 0; i < count && (i == 0 || shares[i].amount >= 0.005F); i++) {
        const char *name = frame->trace->categories[shares[i].category].name;
        struct quantity share = estimate(frame->survey, percent_text(shares[i].amount, 0));
        if (i == 0 || pen->x + text_width(name) + 1 + text_width(share.text) <= pen->right)
            pen_format(pen, plain, "%s %s  ", name, share.text);
    }
}

static void write_finding(const struct frame *frame, struct pen *pen)
{
    struct finding finding = top_finding(frame->trace, frame->whole_run);
    const struct view *view = frame->view;
    bool zoomed = !same_span(view->time, frame->trace->span) ||
                  view->count < frame->whole_run->plan.timelines->count;
    pen_format(pen, frame_style(frame, finding.timeline != NONE ? ROLE_ACCENT : ROLE_FAINT),
               "%s%s.", finding.text, zoomed ? " (whole run)" : "");
}

void draw_hint(struct session *session, const struct frame *frame)
{
    const struct view *view = frame->view;
    struct pen pen = pen_in(frame->grid, frame->layout->hint, 0);
    struct slog2_span range;
    bool has_range = view_range(view, &range);
    if (rect_holds(frame->layout->panel, pen.x, pen.y) && !has_range && session->notice[0] == '\0')
        return;
    grid_fill(frame->grid, frame->layout->hint, ' ', frame_style(frame, ROLE_PLAIN));
    if (session->notice[0] != '\0')
        pen_text(&pen, frame_style(frame, ROLE_ACCENT), session->notice);
    else if (has_range)
        write_range(frame, &pen, range);
    else if (view->has_selection)
        write_selection(frame, &pen);
    else if (frame->cursor_row != NONE)
        write_cell(frame, &pen, scene_cursor_cell(&session->scene));
    else if (frame->trace->damage.text[0] != '\0')
        pen_format(&pen, frame_style(frame, ROLE_ALERT), "Warning: %s",
                   trace_without_path(frame->trace, frame->trace->damage.text));
    else if (frame->trace->is_cut_short)
        pen_text(&pen, frame_style(frame, ROLE_ALERT),
                 CUT_SHORT_TEXT ". Press 1 to see where it stopped.");
    else
        write_finding(frame, &pen);
}
