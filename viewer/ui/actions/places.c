/* From a table's line to its place on the timeline. */
#include "viewer/ui/actions/actions.h"

/* In `context` times its length, unless it is plain to see as the view is. */
static void show_span(struct view *view, struct slog2_span span, int context)
{
    double length = span_length(span);
    double middle = span.start + length / 2;
    double width = span_length(view->time);
    if (length > 0 && !view_shows_plainly(view, length))
        width = context * length;
    if (width != span_length(view->time) || !span_covers(view->time, span))
        view_show_time(view, (struct slog2_span){middle - width / 2, middle + width / 2});
    view->cursor.time = clamp_double(middle, view->time.start, view->time.end);
}

/* An arrow cannot be selected; the call that it starts from can. Only the file knows its ends. */
static void select_sender(struct session *session, int unused)
{
    (void)unused;
    struct place place = session->attempt.place;
    struct trace *trace = session->trace;
    const struct timelines *timelines = session->view.timelines;
    struct occurrence wanted = {place.span, place.category, place.line};
    struct slog2_query *query = trace_query(
        trace, (struct slog2_query_options){.range = {place.span.start, place.span.start}});
    for (const struct slog2_item *item; (item = trace_await(trace, query));) {
        if (item->kind != SLOG2_ITEM_DRAWABLE)
            continue;
        const struct slog2_drawable *arrow = &item->drawable;
        struct occurrence found = trace_occurrence(trace, arrow);
        if (!same_occurrence(&found, &wanted))
            continue;
        struct message message = {
            {arrow->first.time, timeline_of(timelines, place.line)},
            {arrow->last.time, timeline_of(timelines, trace_line(trace, arrow->last))},
            place.category};
        go_to_message_end(session, message, true);
        break;
    }
    slog2_query_close(query);
}

void go_to_place(struct session *session, struct place place)
{
    struct view *view = &session->view;
    bool has_time = !isnan(place.span.start);
    bool is_drawable = has_time && place.line != NONE && place.category != NONE;
    if (has_time)
        show_span(view, place.span, is_drawable ? CONTEXT_LENGTHS : 2);
    if (place.category != NONE)
        view->hidden[place.category] = false;
    if (is_drawable && session->trace->categories[place.category].topology == SLOG2_ARROW) {
        attempt_stop(session);
        session->attempt.place = place;
        attempt(session, select_sender, 0);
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
