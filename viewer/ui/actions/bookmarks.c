/* Setting bookmarks, and going from one to the next. */
#include "common/quantity.h"
#include "viewer/ui/actions/actions.h"

static int timeline_of_bookmark(const struct view *view, int index)
{
    return timeline_of(view->timelines, view->bookmarks.items[index].line);
}

/* The last one in the cursor's cell, or NONE. */
static int bookmark_at_cursor(const struct session *session)
{
    const struct view *view = &session->view;
    struct axis axis = scene_axis(&session->scene);
    for (int i = view->bookmarks.count - 1; view->cursor.shown && i >= 0; i--) {
        double time = view->bookmarks.items[i].time;
        if (timeline_of_bookmark(view, i) == view_cursor_timeline(view) &&
            span_holds(view->time, time) &&
            axis_column(&axis, time) == axis_column(&axis, view->cursor.time))
            return i;
    }
    return NONE;
}

static struct quantity cursor_time_text(const struct session *session)
{
    struct axis axis = scene_axis(&session->scene);
    return time_text(session->view.cursor.time, axis_step(&axis) / 2);
}

void toggle_bookmark(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    session_show_cursor(session);
    int here = bookmark_at_cursor(session);
    if (here != NONE) {
        bookmarks_remove(&view->bookmarks, here);
        session_notice(session, "Bookmark cleared.");
    } else if (bookmarks_add(&view->bookmarks,
                             (struct bookmark){view->cursor.time, view_cursor_line(view)})) {
        session_notice(session, "Bookmark set at %s. Press ' to come back.",
                       cursor_time_text(session).text);
    } else {
        session_notice(session, "There is room for %d bookmarks. Press m on one to clear it.",
                       MOST_BOOKMARKS);
    }
}

static int bookmark_after_cursor(const struct session *session)
{
    const struct view *view = &session->view;
    double time = view->cursor.shown ? view->cursor.time : view->time.start;
    int next = 0;
    while (next < view->bookmarks.count && view->bookmarks.items[next].time < time)
        next++;
    /* Several rows may have one at the very time of the cursor. */
    for (int i = next; i < view->bookmarks.count && view->bookmarks.items[i].time == time; i++)
        if (view->cursor.shown && timeline_of_bookmark(view, i) == view_cursor_timeline(view))
            next = i + 1;
    return next % view->bookmarks.count;
}

void next_bookmark(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    if (view->bookmarks.count == 0) {
        session_notice(session, "There are no bookmarks. Press m to set one at the cursor.");
        return;
    }
    int next = bookmark_after_cursor(session);
    view->has_selection = false;
    if (timeline_of_bookmark(view, next) != NONE)
        reveal_timeline(session, timeline_of_bookmark(view, next));
    go_to_instant(session, view->bookmarks.items[next].time);
    session_notice(session, "Bookmark %d of %d, at %s.", next + 1, view->bookmarks.count,
                   cursor_time_text(session).text);
}
