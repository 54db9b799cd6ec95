/* The last line: the keys that apply now, as many as fit. Each takes a click. */
#include "viewer/ui/panels/panel.h"
#include "viewer/ui/screen.h"

enum { MOST_HINTS = 40 };

struct hints {
    struct key_hint items[MOST_HINTS];
    int count;
};

static void offer(struct hints *hints, bool applies, enum action first, enum action second,
                  const char *label)
{
    if (applies && hints->count < MOST_HINTS)
        hints->items[hints->count++] = (struct key_hint){{first, second}, label};
}

static void offer_to_follow(struct hints *hints, const struct trace *trace)
{
    offer(hints, trace->has_mpi, ACTION_CAUSE, 0, "cause");
    offer(hints, trace->has_messages, ACTION_TO_SEND, ACTION_TO_RECEIVE, "send/receive");
}

static void offer_for_calls(struct hints *hints)
{
    offer(hints, true, ACTION_FIT, 0, "fit");
    offer(hints, true, ACTION_PREVIOUS_STATE, ACTION_NEXT_STATE, "step");
    offer(hints, true, ACTION_LONGEST, 0, "longest");
    offer(hints, true, ACTION_HIDE, 0, "hide");
}

/* The same wherever the cursor is, and before there is one: a line that changed with a move would
 * flicker, and would be most of what a slow link carries. The keys for single calls come first
 * once the user has zoomed in, searched or asked for detail. */
static void offer_for_timeline(struct hints *hints, const struct session *session,
                               const struct frame *frame)
{
    const struct view *view = &session->view;
    bool zoomed = !same_span(view->time, session->trace->span);
    bool is_open = view->expansion[view_cursor_timeline(view)] == EXPAND_DEPTHS;
    bool has_detail = session->panels.open == PANEL_DETAIL;
    bool has_subject = has_detail || session->search.terms[0] != '\0';
    bool is_about_calls = zoomed || has_subject;
    offer(hints, true, ACTION_ZOOM_IN, ACTION_ZOOM_OUT, "zoom");
    offer(hints, zoomed, ACTION_PAN_LEFT, ACTION_PAN_RIGHT, "pan");
    offer(hints, !has_subject, ACTION_LEFT, ACTION_RIGHT, "select");
    offer(hints, frame->fold == 1 && !has_detail, ACTION_ENTER, 0, "detail");
    offer(hints, frame->fold > 1 || view->count < view->order_count, ACTION_ROWS_IN,
          ACTION_ROWS_OUT, "unfold/fold");
    if (is_about_calls)
        offer_to_follow(hints, session->trace);
    offer(hints, zoomed, ACTION_FIT_ALL, 0, "all");
    offer(hints, view_hidden_count(view) > 0 || view->picture.filter[0] != '\0', ACTION_SHOW_ALL, 0,
          "unhide");
    offer(hints, view->order_count < view->timelines->count, ACTION_RESTORE_ROWS, 0, "all rows");
    if (is_about_calls)
        offer_for_calls(hints);
    offer(hints, true, ACTION_SUMMARY, 0, "summary");
    offer(hints, true, ACTION_FIND, 0, "find");
    offer(hints, true, ACTION_STATS, 0, "stats");
    offer(hints, session->trace->has_mpi, ACTION_WAITS, 0, "waits");
    offer(hints, true, ACTION_LEGEND, 0, "legend");
    offer(hints, true, ACTION_COMMAND, 0, "command");
    offer(hints, session->trace->has_messages, ACTION_MESSAGES, 0, "matrix");
    offer(hints, session->trace->has_mpi, ACTION_PATH, 0, "path");
    offer(hints, true, ACTION_CLUSTERS, 0, "clusters");
    offer(hints, true, ACTION_FILE, 0, "file");
    offer(hints, true, ACTION_EXPAND, 0, is_open ? "close row" : "open row");
    offer(hints, session->trace->map_count > 1, ACTION_NEXT_MAP, 0, "view map");
    offer(hints, session->trace->has_messages, ACTION_MESSAGE_MODE, 0, "messages");
    offer(hints, true, ACTION_EXPORT, 0, "export");
}

static void offer_for_work_in_hand(struct hints *hints, const struct session *session)
{
    bool finds = session->search.terms[0] != '\0';
    bool has_tags = view_tagged_count(&session->view) > 0;
    offer(hints, finds, ACTION_FIND_NEXT, ACTION_FIND_PREVIOUS, "match");
    offer(hints, finds && session->panels.open != PANEL_MATCHES, ACTION_MATCHES, 0, "list");
    offer(hints, has_tags, ACTION_REMOVE_ROWS, 0, "remove");
    offer(hints, has_tags, ACTION_PIN, 0, "pin");
    offer(hints, has_tags, ACTION_MOVE_DOWN, ACTION_MOVE_UP, "move");
}

/* The last is the way out, which is always shown. */
static struct hints choose_hints(const struct session *session, const struct frame *frame)
{
    const struct view *view = &session->view;
    const struct panel *panel = panel_by_id(session->panels.open);
    struct hints hints = {0};
    offer(&hints, session->panels.open != PANEL_HELP, ACTION_HELP, 0, "help");
    if (panel && session->panels.focused) {
        for (const struct key_hint *hint = panel->hints; hint->label; hint++)
            offer(&hints, hint->actions[0] != ACTION_CANCEL, hint->actions[0], hint->actions[1],
                  hint->label);
    } else {
        offer(&hints, view->range_state == RANGE_OPEN, ACTION_MARK_RANGE, 0, "end range");
        offer(&hints, view->range_state != RANGE_NONE, ACTION_FIT, 0, "fit range");
        offer(&hints, view->range_state != RANGE_NONE, ACTION_STATS, 0, "its totals");
        offer(&hints, view->range_state != RANGE_NONE && session->trace->has_mpi, ACTION_WAITS, 0,
              "its waits");
        offer_for_work_in_hand(&hints, session);
        if (view->range_state == RANGE_NONE)
            offer_for_timeline(&hints, session, frame);
        offer(&hints, session->history.past.count > 0, ACTION_UNDO, 0, "undo");
        offer(&hints, panel != NULL, ACTION_FOCUS, 0, "panel");
    }
    if (studies_running(&session->studies) || session->search.errand || session->exporting.job)
        offer(&hints, true, ACTION_CANCEL, 0, "stop");
    else if (panel && view->range_state != RANGE_OPEN)
        offer(&hints, true, ACTION_CANCEL, 0, "close");
    else if (view->range_state != RANGE_NONE)
        offer(&hints, true, ACTION_CANCEL, 0, "drop range");
    else
        offer(&hints, true, ACTION_CLOSE, 0, "quit");
    return hints;
}

static int width_of(const struct key_hint *hint)
{
    int width = text_width(hint->label) + 2;
    for (int i = 0; i < 2 && hint->actions[i] != ACTION_NONE; i++)
        width += text_width(action_keys(hint->actions[i], 1).text) + 1;
    return width;
}

static void draw_key_hint(struct session *session, const struct frame *frame, struct pen *pen,
                          const struct key_hint *hint)
{
    for (int i = 0; i < 2 && hint->actions[i] != ACTION_NONE; i++) {
        int x = pen->x;
        pen_format(pen, frame_style(frame, ROLE_BAR_KEY), "%s ",
                   action_keys(hint->actions[i], 1).text);
        session_add_hotspot(session,
                            (struct hotspot){{x, pen->y, pen->x - x, 1}, hint->actions[i], NONE});
    }
    session_add_hotspot(
        session,
        (struct hotspot){{pen->x, pen->y, text_width(hint->label), 1}, hint->actions[0], NONE});
    pen_format(pen, frame_style(frame, ROLE_BAR), "%s  ", hint->label);
}

void draw_key_hints(struct session *session, const struct frame *frame)
{
    grid_fill(frame->grid, frame->layout->keys, ' ', frame_style(frame, ROLE_BAR));
    struct pen pen = pen_in(frame->grid, frame->layout->keys, 0);
    pen.x++;
    struct hints hints = choose_hints(session, frame);
    const struct key_hint *last = &hints.items[hints.count - 1];
    for (const struct key_hint *hint = hints.items; hint < last; hint++)
        if (pen.x + width_of(hint) + width_of(last) - 2 <= pen.right)
            draw_key_hint(session, frame, &pen, hint);
    draw_key_hint(session, frame, &pen, last);
}

void draw_only_key_hint(const struct frame *frame, enum action action, const char *label)
{
    grid_fill(frame->grid, frame->layout->keys, ' ', frame_style(frame, ROLE_BAR));
    struct pen pen = pen_in(frame->grid, frame->layout->keys, 0);
    pen_format(&pen, frame_style(frame, ROLE_BAR_KEY), " %s ", action_keys(action, 1).text);
    pen_text(&pen, frame_style(frame, ROLE_BAR), label);
}
