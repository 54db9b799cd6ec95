/* What is drawn, and opening and leaving things. */
#include <string.h>

#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"

void hide_category(struct session *session, int category, bool all_others)
{
    struct view *view = &session->view;
    const char *name = session->trace->categories[category].name;
    if (all_others) {
        for (int i = 0; i < session->trace->category_count; i++)
            view->hidden[i] = i != category && gives_way(&session->trace->categories[i]);
        session_notice(session, "Only %.150s is shown. Press X to show all.", name);
    } else {
        view->hidden[category] = !view->hidden[category];
        if (view->hidden[category])
            session_notice(session, "%.150s is hidden. Press X to show all.", name);
    }
    view_drop_hidden_selection(view);
}

void hide_subject(struct session *session, int all_others)
{
    const struct view *view = &session->view;
    const struct cell *cell = view->cursor.shown ? scene_cursor_cell(&session->scene) : NULL;
    const struct share *largest = cell ? cell_largest_share(cell) : NULL;
    if (view->has_selection)
        hide_category(session, view->selection.category, all_others);
    else if (cell && cell->events > 0)
        hide_category(session, cell->event_category, all_others);
    else if (largest)
        hide_category(session, largest->category, all_others);
    else
        session_notice(session,
                       "Put the cursor on a state first, or choose one in the legend (2).");
}

void show_all(struct session *session, int unused)
{
    (void)unused;
    if (!picture_show_all(&session->view.picture) && view_hidden_count(&session->view) == 0)
        session_notice(session, "No category is hidden.");
    memset(session->view.hidden, 0, (size_t)session->trace->category_count);
}

void next_message_mode(struct session *session, int unused)
{
    (void)unused;
    static const char *const meanings[MESSAGE_MODES] = {
        "Messages are drawn where they fit.", "Only the selection's messages are drawn.",
        "All messages are drawn.", "No messages are drawn."};
    struct view *view = &session->view;
    if (!session->trace->has_messages) {
        session_notice(session, "The trace has no messages.");
        return;
    }
    view->message_mode = (view->message_mode + 1) % MESSAGE_MODES;
    session_notice(session, "%s", meanings[view->message_mode]);
}

void flip_sidebar(struct session *session, int unused)
{
    (void)unused;
    if (session->width < SIDEBAR_LEAST_WIDTH)
        session_notice(session, "The sidebar needs %d columns. Press 2 for the legend.",
                       SIDEBAR_LEAST_WIDTH);
    else
        session->sidebar_flipped = !session->sidebar_flipped;
}

void travel_history(struct session *session, int direction)
{
    if (!history_travel(&session->history, &session->view, direction < 0))
        session_notice(session, "Nothing to %s.", direction < 0 ? "undo" : "redo");
}

void enter_subject(struct session *session, int unused)
{
    (void)unused;
    session_show_cursor(session);
    session->view.in_passing = false;
    if (!open_fold(session))
        toggle_panel(session, PANEL_DETAIL);
}

void cancel(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    if (session_stop(session))
        return;
    if (session->panels.open != PANEL_NONE && view->range_state != RANGE_OPEN)
        toggle_panel(session, (int)session->panels.open);
    else if (view->range_state != RANGE_NONE)
        view->range_state = RANGE_NONE;
    else if (!untag_rows(session))
        view->has_selection = view->cursor.shown = false;
}

void close_or_quit(struct session *session, int unused)
{
    (void)unused;
    if (session->panels.open != PANEL_NONE)
        toggle_panel(session, (int)session->panels.open);
    else
        quit_after_export(session);
}

void stop_or_quit(struct session *session, int unused)
{
    (void)unused;
    if (!session_stop(session))
        session->request = REQUEST_QUIT;
}

void ask_terminal(struct session *session, int request)
{
    session->request = (enum terminal_request)request;
}
