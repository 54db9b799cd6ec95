/* Moving among the rows, and folding and opening them. */
#include "viewer/ui/actions.h"

void move_row(struct session *session, int rows)
{
    struct view *view = &session->view;
    const struct row_set *shown = &session->scene.rows;
    int wanted = rows_cursor_row(shown, view) + rows;
    int row = clamp_int(wanted, 0, shown->count - 1);
    rows_put_cursor(shown, row, view);
    int first = view->first;
    view_show_rows(view, first + (wanted - row) * shown->fold, view->count);
    if (view->first != first) {
        session_refresh(session);
        rows_put_cursor(shown, rows > 0 ? shown->count - 1 : 0, view);
    }
    session_point(session);
}

void move_half_pages(struct session *session, int half_pages)
{
    int rows = session->scene.rows.visible * half_pages / 2;
    move_row(session, rows != 0 ? rows : half_pages);
}

void go_to_outer_row(struct session *session, int direction)
{
    const struct row_set *shown = &session->scene.rows;
    move_row(session, direction * (shown->count + session->view.order_count / shown->fold + 1));
}

void scroll_rows(struct session *session, int rows)
{
    struct view *view = &session->view;
    if (session->scene.rows.count > session->scene.rows.visible)
        move_row(session, rows);
    else
        view_show_rows(view, view->first + rows * session->scene.rows.fold, view->count);
}

/* Centres the window on the cursor, from a multiple of `fold` so that labels are round. */
static void show_around_cursor(struct view *view, int count, int fold)
{
    int first = max_int(view->cursor.place - count / 2, 0);
    view_show_rows(view, first - first % max_int(fold, 1), count);
}

void zoom_rows(struct session *session, int direction)
{
    struct view *view = &session->view;
    int fold = session->scene.rows.fold;
    if (direction > 0 && view->count == 1)
        session_notice(session, "One row is the fewest. Press z to open it.");
    else if (direction < 0 && view->count == view->order_count)
        session_notice(session, "All rows are in view.");
    else if (direction > 0)
        show_around_cursor(view, (view->count + 1) / 2, fold / 2);
    else
        show_around_cursor(view, 2 * view->count, fold > 1 ? 2 * fold : 1);
}

static void unfold_around_cursor(struct session *session)
{
    if (session->scene.rows.fold > 1)
        show_around_cursor(&session->view, session->scene.layout.fold_height, 1);
}

bool open_fold(struct session *session)
{
    const struct row_set *shown = &session->scene.rows;
    struct row row = shown->items[rows_cursor_row(shown, &session->view)];
    if (row.kind == ROW_FOLD)
        view_show_rows(&session->view, session->view.first + row.first,
                       max_int(row.count, session->scene.layout.fold_height));
    return row.kind == ROW_FOLD;
}

void reveal_timeline(struct session *session, int timeline)
{
    struct view *view = &session->view;
    if (view_place_of(view, timeline) == NONE)
        view_show_all_rows(view);
    int place = view_place_of(view, timeline);
    if (place != view->cursor.place || view->cursor.part < 0)
        view->cursor.part = 0;
    view_show_rows(view, clamp_int(view->first, place - view->count + 1, place), view->count);
    view->cursor.place = place;
    view->cursor.shown = session->cursor_was_placed = true;
    session_refresh(session);
    const struct row_set *shown = &session->scene.rows;
    if (shown->items[rows_cursor_row(shown, view)].kind == ROW_FOLD)
        unfold_around_cursor(session);
}

static uint8_t expansion_for(const struct view *view, int timeline, int wanted)
{
    bool has_parts = view->timelines->items[timeline].line_count > 1;
    return (uint8_t)(wanted == EXPAND_LINES && !has_parts ? EXPAND_DEPTHS : wanted);
}

void expand_rows(struct session *session, int all)
{
    struct view *view = &session->view;
    int timeline = view->order[view->cursor.place];
    int next =
        view->expansion[timeline] == EXPAND_DEPTHS ? EXPAND_NOT : view->expansion[timeline] + 1;
    for (int i = 0; i < view->timelines->count; i++)
        if (all || i == timeline)
            view->expansion[i] = expansion_for(view, i, next);
    unfold_around_cursor(session);
    view->cursor.part = 0;
    session_point(session);
}

void restore_rows(struct session *session, int unused)
{
    (void)unused;
    if (session->view.order_count == session->view.timelines->count)
        session_notice(session, "No row is left out.");
    else
        view_show_all_rows(&session->view);
}

void next_map(struct session *session, int unused)
{
    (void)unused;
    struct view *view = &session->view;
    if (session->trace->map_count == 1) {
        session_notice(session, "The file has no other view map.");
        return;
    }
    view_use_map(view, (view->map + 1) % session->trace->map_count);
    const char *heading = view->timelines->heading;
    session_notice(session, "%s%s%s", view->timelines->title,
                   heading[0] != '\0' ? ": rows are " : "", heading);
}
