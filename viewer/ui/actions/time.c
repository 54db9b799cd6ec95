/* Moving and zooming along time. */
#include <string.h>

#include "common/quantity.h"
#include "viewer/ui/actions/actions.h"

enum { EVENT_ZOOM = 8 };
#define FIT_MARGIN 0.1

void zoom_time(struct session *session, int direction)
{
    struct view *view = &session->view;
    struct slog2_span before = view->time;
    double step = settings_zoom_step(&session->settings);
    view_zoom(view, direction > 0 ? 1 / step : step, view->cursor.time);
    if (direction > 0 && span_length(view->time) > 0.99 * span_length(before))
        session_notice(session, "This is the deepest zoom.");
}

void pan_quarters(struct session *session, int quarters)
{
    struct view *view = &session->view;
    if (same_span(view->time, session->trace->span))
        session_notice(session, "The whole run is in view. Press w to zoom in.");
    /* By whole columns, so that the picture shifts and does not shimmer. */
    struct axis axis = scene_axis(&session->scene);
    double screens = quarters % 4 == 0 ? 1 : settings_pan_step(&session->settings);
    int columns = max_int((int)(axis.columns * screens), 1) * (quarters < 0 ? -1 : 1);
    view_pan(view, columns * axis_step(&axis));
}

void move_column(struct session *session, int direction)
{
    struct view *view = &session->view;
    struct axis axis = scene_axis(&session->scene);
    int column = axis_column(&axis, view->cursor.time) + direction;
    double time = axis_time(&axis, column + 0.5);
    if (span_holds(session->trace->span, time)) {
        int eighth = axis.columns / 8;
        if (column < 0 || column >= axis.columns)
            view_pan(view, direction * eighth * axis_step(&axis));
        view->cursor.time = time;
    }
    session_point_in_passing(session);
}

void go_to_run_end(struct session *session, int direction)
{
    struct view *view = &session->view;
    view_pan(view, direction * span_length(session->trace->span));
    /* At the very end, so that zooming in stays there. */
    double end = direction < 0 ? view->time.start : view->time.end;
    view->cursor.time = end;
    session_point(session);
    if (!view->has_selection || span_holds(view->selection.span, end))
        view->cursor.time = end;
}

static void fit_span(struct view *view, struct slog2_span span)
{
    double margin = span_length(span) > 0 ? FIT_MARGIN * span_length(span)
                                          : span_length(view->time) / EVENT_ZOOM / 2;
    view->cursor.time = (span.start + span.end) / 2;
    view_show_time(view, (struct slog2_span){span.start - margin, span.end + margin});
}

void fit_subject(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    struct slog2_span range;
    if (view_range(view, &range) && span_length(range) > 0) {
        view->range_state = RANGE_NONE;
        view_show_time(view, range);
    } else if (view->has_selection) {
        fit_span(view, view->selection.span);
    } else {
        fit_span(view, scene_cursor_span(&session->scene));
    }
}

void fit_everything(struct session *session, int unused)
{
    (void)unused;
    view_show_time(&session->view, session->trace->span);
    view_show_rows(&session->view, 0, session->view.order_count);
}

void mark_range(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    if (view->range_state != RANGE_OPEN) {
        session_point(session);
        view->range = (struct slog2_span){view->cursor.time, view->cursor.time};
        view->range_state = RANGE_OPEN;
        return;
    }
    view_range(view, &view->range);
    view->range_state = span_length(view->range) > 0 ? RANGE_MARKED : RANGE_NONE;
}

void mark_selection(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    if (!view->has_selection || span_length(view->selection.span) == 0) {
        session_notice(session, "Select a state first.");
        return;
    }
    view->range = view->selection.span;
    view->range_state = RANGE_MARKED;
}

void go_to_instant(struct session *session, double time)
{
    struct view *view = &session->view;
    if (!span_holds(view->time, time))
        view_centre_on(view, time);
    view->cursor.time = time;
    session_point(session);
    /* Pointing moves the cursor to the middle of a cell, but zooming in must find this instant. */
    view->cursor.time = time;
    view->has_selection = view->has_selection && span_holds(view->selection.span, time);
}

/* An instant is read as the range from it on, so that both take the same units. */
static bool parse_instant(const char *words, double *time)
{
    char range[64];
    double end;
    return snprintf(range, sizeof range, "%s ..", words) < (int)sizeof range &&
           parse_time_range(range, time, &end) && isfinite(*time);
}

bool go_to_time(struct session *session, const char *words, struct error *err)
{
    struct view *view = &session->view;
    struct slog2_span run = session->trace->span;
    struct slog2_span wanted;
    bool is_range = strstr(words, "..") != NULL;
    if (is_range ? !parse_time_range(words, &wanted.start, &wanted.end)
                 : !parse_instant(words, &wanted.start))
        return error_set(err, "%s: give a time or a range, as in 12.5ms or 20ms..40ms", words);
    if (is_range && wanted.end <= wanted.start)
        return error_set(err, "%s: the end must be after the start", words);
    if (is_range ? span_length(span_clip(wanted, run)) <= 0 : !span_holds(run, wanted.start))
        return error_set(err, "%s is outside the trace, which runs from %s", words,
                         time_range_text(run.start, run.end, span_length(run) / 1000).text);
    if (!is_range) {
        go_to_instant(session, wanted.start);
        return true;
    }
    /* A marked range would stay the scope of the panels. */
    view->range_state = RANGE_NONE;
    view_show_time(view, span_clip(wanted, run));
    return true;
}
