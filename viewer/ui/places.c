/* From a table's line to its place on the timeline. */
#include "viewer/analysis/seek.h"
#include "viewer/ui/actions.h"

/* A place is shown in this many times its length, unless it is plain to see as the view is. */
enum { CONTEXT = 6, SMALLEST_PART_OF_VIEW = 40 };

static void show_span(struct view *view, struct slog2_span span, int context)
{
    double length = span_length(span);
    double middle = span.start + length / 2;
    double width = span_length(view->time);
    if (length > width || (length > 0 && length < width / SMALLEST_PART_OF_VIEW))
        width = context * length;
    if (width != span_length(view->time) || !span_covers(view->time, span))
        view_show_time(view, (struct slog2_span){middle - width / 2, middle + width / 2});
    view->cursor.time = clamp_double(middle, view->time.start, view->time.end);
}

/* An arrow cannot be selected; the call that it starts from can. */
static void select_sender(struct session *session, struct place place)
{
    struct view *view = &session->view;
    int timeline = timeline_of(view->timelines, place.line);
    struct seek seek = {session->trace, view->timelines, view->hidden, NULL, timeline, NONE};
    view->cursor.time = place.span.start;
    view->has_selection = seek_state_at(&seek, place.span.start, &view->selection);
    reveal_timeline(session, timeline);
    const struct inspection *sender = session_inspect(session);
    view->message = 0;
    for (size_t i = 0; sender && i < sender->message_count; i++)
        if (sender->messages[i].message.send.time == place.span.start &&
            sender->messages[i].message.receive.time == place.span.end)
            view->message = (int)i;
}

void go_to_place(struct session *session, struct place place)
{
    struct view *view = &session->view;
    bool has_time = !isnan(place.span.start);
    bool is_drawable = has_time && place.line != NONE && place.category != NONE;
    if (has_time)
        show_span(view, place.span, is_drawable ? CONTEXT : 2);
    if (place.category != NONE)
        view->hidden[place.category] = false;
    if (is_drawable && session->trace->categories[place.category].topology == SLOG2_ARROW) {
        select_sender(session, place);
    } else if (is_drawable) {
        select_occurrence(session, &(struct occurrence){place.span, place.category, place.line});
    } else if (place.timeline != NONE) {
        view->has_selection = false;
        reveal_timeline(session, place.timeline);
        session_point(session);
    } else if (!has_time && place.category != NONE) {
        go_to_category(session, place.category);
    } else if (!has_time) {
        session_notice(session, "This is about the whole scope, not one place in it.");
    }
}
