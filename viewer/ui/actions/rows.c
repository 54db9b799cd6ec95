/* Moving among the rows, and folding and opening them. */
#include "viewer/ui/actions/actions.h"

/* The row `steps` away as the user sees it: going up, the rest scrolls before the cursor enters
 * the pinned rows. `*beyond` is how many steps are left to scroll the window by. */
static int row_after(const struct row_set *shown, const struct view *view, int steps, int *beyond)
{
    int row = rows_cursor_row(shown, view);
    bool is_pinned = row < shown->pins_at + shown->pinned;
    int wanted = row + steps;
    bool is_scrolled = view->first > 0 || shown->pins_at > 0;
    int top = is_pinned ? shown->pins_at : is_scrolled ? shown->pinned : 0;
    int reached = clamp_int(wanted, top, shown->count - 1);
    *beyond = is_pinned ? max_int(wanted - reached, 0) : wanted - reached;
    bool is_above_pins = is_scrolled && !is_pinned && reached < shown->pins_at + shown->pinned;
    return is_above_pins ? reached - shown->pinned : reached;
}

void move_row(struct session *session, int rows)
{
    struct view *view = &session->view;
    const struct row_set *shown = &session->scene.rows;
    int beyond;
    rows_put_cursor(shown, row_after(shown, view, rows, &beyond), view);
    int first = view->first;
    view_show_rows(view, first + beyond * shown->fold, view->count);
    if (view->first != first) {
        session_refresh(session);
        int top = shown->pins_at > 0 ? 0 : shown->pinned;
        rows_put_cursor(shown, rows > 0 ? shown->count - 1 : top, view);
    }
    session_point_in_passing(session);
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

/* Centres `count` unpinned timelines on the cursor, from a multiple of `fold` so that labels are
 * round. */
static void show_around_cursor(struct view *view, int count, int fold)
{
    int first = max_int(view->cursor.place - view->pinned - count / 2, 0);
    view_show_rows(view, first - first % max_int(fold, 1), view->pinned + count);
}

void zoom_rows(struct session *session, int direction)
{
    struct view *view = &session->view;
    int fold = session->scene.rows.fold;
    int unpinned = view->count - view->pinned;
    if (direction > 0 && unpinned <= 1)
        session_notice(session, "One row is the fewest. Press z to open it.");
    else if (direction < 0 && view->count == view->order_count)
        session_notice(session, "All rows are in view.");
    else if (direction > 0)
        show_around_cursor(view, (unpinned + 1) / 2, fold / 2);
    else
        show_around_cursor(view, 2 * unpinned, fold > 1 ? 2 * fold : 1);
}

static int room_below_pins(const struct session *session)
{
    return max_int(session->scene.layout.fold_height - session->view.pinned, 1);
}

/* A cluster opens to its own members alone; a plain fold brings along those that fit after it. */
bool open_fold(struct session *session)
{
    struct view *view = &session->view;
    struct row row = scene_row_at_cursor(&session->scene);
    if (row.kind != ROW_FOLD)
        return false;
    int least = session->scene.rows.by_cluster ? 1 : room_below_pins(session);
    view_show_rows(view, view->first + row.first - view->pinned,
                   view->pinned + max_int(row.count, least));
    return true;
}

static void unfold_around_cursor(struct session *session)
{
    if (session->scene.rows.by_cluster && open_fold(session))
        session_refresh(session);
    if (session->scene.rows.fold > 1 &&
        session->view.cursor.place >= session->view.first + session->view.pinned)
        show_around_cursor(&session->view, room_below_pins(session), 1);
}

void reveal_timeline(struct session *session, int timeline)
{
    struct view *view = &session->view;
    if (view_place_of(view, timeline) == NONE)
        view_show_all_rows(view);
    if (timeline != view_cursor_timeline(view) || view->cursor.part < 0)
        view->cursor.part = 0;
    view_scroll_to(view, timeline);
    view->cursor.shown = session->cursor_was_placed = true;
    session_refresh(session);
    if (scene_row_at_cursor(&session->scene).kind == ROW_FOLD)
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
    int timeline = view_cursor_timeline(view);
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
    struct view *view = &session->view;
    struct view before = view_copy(view);
    view_show_all_rows(view);
    if (views_equal(&before, view))
        session_notice(session, "No row is left out.");
    else
        session_notice(session, "All %ss are back in their order.", view->timelines->noun);
    view_free(&before);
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
