/* Going from one state to another: along the row, through the stack, and along messages. */
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/seek.h"
#include "viewer/ui/actions/actions.h"

static struct seek seek_on(const struct session *session, int timeline, int category)
{
    const struct view *view = &session->view;
    return (struct seek){session->trace, view->timelines, view->hidden, NULL, timeline, category};
}

static struct seek seek_around_selection(const struct session *session)
{
    const struct view *view = &session->view;
    return seek_on(session, timeline_of(view->timelines, view->selection.line), NONE);
}

static void put_cursor_at(struct view *view, double time)
{
    if (!span_holds(view->time, time))
        view_centre_on(view, time);
    view->cursor.time = clamp_double(time, view->time.start, view->time.end);
}

void select_occurrence(struct session *session, const struct occurrence *occurrence)
{
    struct view *view = &session->view;
    view->selection = *occurrence;
    view->has_selection = true;
    view->in_passing = false;
    view->message = 0;
    struct slog2_span seen = span_clip(view->selection.span, view->time);
    put_cursor_at(view, span_length(seen) >= 0                        ? (seen.start + seen.end) / 2
                        : view->selection.span.start > view->time.end ? view->selection.span.start
                                                                      : view->selection.span.end);
    reveal_timeline(session, timeline_of(view->timelines, view->selection.line));
}

/* What comes just before everything that starts at `time`. */
static struct occurrence instant_before(double time)
{
    return (struct occurrence){{time, INFINITY}, NONE, NONE};
}

void step_state(struct session *session, int direction)
{
    search_step(session, direction, NONE);
}

static bool needs_selection(struct session *session)
{
    if (!session->view.has_selection)
        session_notice(session, "Select a state first: click one, or press . for the next.");
    return !session->view.has_selection;
}

void step_alike(struct session *session, int direction)
{
    if (!needs_selection(session))
        search_step(session, direction, session->view.selection.category);
}

static void find_parent(struct session *session, int unused)
{
    (void)unused;
    if (needs_selection(session))
        return;
    struct seek seek = seek_around_selection(session);
    struct occurrence found;
    double time = session->view.cursor.time;
    if (!seek_parent(&seek, &session->view.selection, &found)) {
        session_notice(session, "No state is around this one.");
        return;
    }
    select_occurrence(session, &found);
    if (span_holds(found.span, time))
        put_cursor_at(&session->view, time);
}

void select_parent(struct session *session, int unused)
{
    attempt(session, find_parent, unused);
}

static void find_child(struct session *session, int unused)
{
    (void)unused;
    if (needs_selection(session))
        return;
    struct seek seek = seek_around_selection(session);
    const struct occurrence *parent = &session->view.selection;
    struct occurrence found;
    if (seek_neighbour(&seek, parent, false, &found) && span_covers(parent->span, found.span))
        select_occurrence(session, &found);
    else
        session_notice(session, "No state is inside this one.");
}

void select_child(struct session *session, int unused)
{
    attempt(session, find_child, unused);
}

static bool same_end(struct message_end a, struct message_end b)
{
    return a.time == b.time && a.timeline == b.timeline;
}

void go_to_message_end(struct session *session, struct message message, bool to_send)
{
    struct view *view = &session->view;
    struct message_end end = to_send ? message.send : message.receive;
    struct seek seek = seek_on(session, end.timeline, NONE);
    view->has_selection = seek_state_at(&seek, end.time, &view->selection);
    view->in_passing = false;
    put_cursor_at(view, end.time);
    reveal_timeline(session, end.timeline);

    const struct inspection *there = session_inspect(session);
    view->message = 0;
    for (size_t i = 0; there && i < there->message_count; i++)
        if (same_end(there->messages[i].message.send, message.send) &&
            same_end(there->messages[i].message.receive, message.receive))
            view->message = (int)i;
}

/* The current message, unless its end is here already and another's is not. */
static const struct own_message *message_to_follow(const struct inspection *inspection, int current,
                                                   bool to_send)
{
    for (size_t i = 0; i < inspection->message_count; i++) {
        const struct own_message *own =
            &inspection->messages[((size_t)current + i) % inspection->message_count];
        if (!(to_send ? own->sent_here : own->received_here))
            return own;
    }
    return &inspection->messages[(size_t)current % inspection->message_count];
}

static void find_message_end(struct session *session, int direction)
{
    if (needs_selection(session))
        return;
    struct view *view = &session->view;
    const struct inspection *inspection = session_inspect(session);
    bool to_send = direction < 0;
    if (inspection->message_count > 0)
        go_to_message_end(session, message_to_follow(inspection, view->message, to_send)->message,
                          to_send);
    else
        put_cursor_at(view, to_send ? view->selection.span.start : view->selection.span.end);
}

void follow_message(struct session *session, int direction)
{
    attempt(session, find_message_end, direction);
}

static void find_next_message(struct session *session, int unused)
{
    (void)unused;
    if (needs_selection(session))
        return;
    int count = (int)session_inspect(session)->message_count;
    if (count == 0 || (count == 1 && !session->view.in_passing))
        session_notice(session, "This state has %s message.", count == 0 ? "no" : "only one");
    else
        session->view.message = (session->view.message + 1) % count;
    session->view.in_passing = false;
}

void next_message(struct session *session, int unused)
{
    attempt(session, find_next_message, unused);
}

static void find_occurrence(struct session *session, int category)
{
    struct view *view = &session->view;
    struct seek seek = seek_on(session, NONE, category);
    bool *allowed = must_allocate((size_t)view->timelines->count, sizeof *allowed);
    for (int i = 0; i < view->order_count; i++)
        allowed[view->order[i]] = true;
    seek.allowed = allowed;
    bool goes_on = view->has_selection && view->selection.category == category;
    struct occurrence from = goes_on ? view->selection : instant_before(view->time.start);
    struct occurrence first = instant_before(session->trace->span.start);
    struct occurrence found;
    bool exists =
        seek_neighbour(&seek, &from, false, &found) || seek_neighbour(&seek, &first, false, &found);
    free(allowed);
    if (!exists) {
        session_notice(session, "These rows have no %s.",
                       session->trace->categories[category].name);
        return;
    }
    double length = span_length(found.span);
    if (length > 0 && CONTEXT_LENGTHS * length < span_length(view->time))
        view_show_in_context(view, found.span);
    select_occurrence(session, &found);
    /* An arrow cannot be selected; the call that it starts from can. */
    if (session->trace->categories[category].topology == SLOG2_ARROW) {
        seek = seek_on(session, timeline_of(view->timelines, found.line), NONE);
        view->has_selection = seek_state_at(&seek, found.span.start, &view->selection);
    }
}

void go_to_category(struct session *session, int category)
{
    attempt(session, find_occurrence, category);
}
