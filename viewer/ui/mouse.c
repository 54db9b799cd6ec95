#include "viewer/ui/mouse.h"

#include <math.h>
#include <stdlib.h>

#include "common/clock.h"
#include "viewer/ui/actions/actions.h"
#include "viewer/ui/panels/panel.h"

#define DOUBLE_CLICK_SECONDS 0.4
#define WHEEL_ZOOM 1.41421356237309505 /* two notches for one press of w */

enum { WHEEL_LINES = 3, DRAG_FROM_CELLS = 2 };

static double time_at(const struct session *session, int x)
{
    struct axis axis = scene_axis(&session->scene);
    int column = clamp_int(x - session->scene.layout.cells.x, 0, axis.columns - 1);
    return axis_time(&axis, column + 0.5);
}

/* The nearest of the scene's rows that are on the screen. */
static int row_at(const struct session *session, int y)
{
    const struct scene *scene = &session->scene;
    struct row_spacing spacing = layout_rows(&scene->layout, &session->view, scene->rows.visible);
    int row = (y - spacing.top + (spacing.pitch - spacing.bar) / 2) / spacing.pitch;
    return scene->rows.scroll + clamp_int(row, 0, scene->rows.visible - 1);
}

/* Puts the cursor on the nearest row, and at the time under the pointer if it is over the cells. */
static void point_at(struct session *session, int x, int y)
{
    const struct scene *scene = &session->scene;
    rows_put_cursor(&scene->rows, row_at(session, y), &session->view);
    if (rect_holds(scene->layout.cells, x, y))
        session->view.cursor.time = time_at(session, x);
    session->panels.focused = false;
    session_point(session);
}

static bool is_double_click(struct gesture *gesture, const struct input *input)
{
    double now = clock_seconds();
    bool is_double = now - gesture->last_click_time < DOUBLE_CLICK_SECONDS &&
                     input->x == gesture->last_click_x && input->y == gesture->last_click_y;
    gesture->last_click_time = is_double ? 0 : now;
    gesture->last_click_x = input->x;
    gesture->last_click_y = input->y;
    return is_double;
}

/* Hotspots are those of the last frame, and a key may have closed their panel since. */
static bool click_hotspot(struct session *session, const struct input *input)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    for (size_t i = 0; i < session->hotspot_count; i++) {
        struct hotspot hotspot = session->hotspots[i];
        if (!rect_holds(hotspot.area, input->x, input->y))
            continue;
        if (hotspot.measure == NONE)
            session_act(session, hotspot.action);
        else if (panel && panel->sort_by)
            panel->sort_by(session, hotspot.measure);
        return true;
    }
    return false;
}

static void centre_on_minimap(struct session *session, int x)
{
    struct rect minimap = session->scene.layout.minimap;
    struct axis whole = axis_over(session->trace->span, minimap.width);
    view_centre_on(&session->view, axis_time(&whole, x - minimap.x + 0.5));
}

static void press(struct session *session, const struct input *input)
{
    const struct layout *layout = &session->scene.layout;
    struct gesture *gesture = &session->gesture;
    gesture->kind = GESTURE_NONE;
    gesture->wheel_zooming = session->arranging.dragging = false;
    if (input->button == MIDDLE_BUTTON || click_hotspot(session, input))
        return;
    if (rect_holds(layout->panel, input->x, input->y)) {
        panel_click(session, input->x, input->y);
        if (is_double_click(gesture, input))
            session_act(session, ACTION_ENTER);
        return;
    }
    if (rect_holds(layout->labels, input->x, input->y) ||
        rect_holds(layout->busy, input->x, input->y))
        point_at(session, input->x, input->y);
    gesture->kind = rect_holds(layout->cells, input->x, input->y)     ? GESTURE_CELLS
                    : rect_holds(layout->ruler, input->x, input->y)   ? GESTURE_RULER
                    : rect_holds(layout->minimap, input->x, input->y) ? GESTURE_MINIMAP
                                                                      : GESTURE_NONE;
    session->arranging.dragging =
        input->button == LEFT_BUTTON && rect_holds(layout->labels, input->x, input->y);
    gesture->press = *input;
    gesture->moved = false;
    view_free(&gesture->before);
    gesture->before = view_copy(&session->view);
    if (gesture->kind == GESTURE_MINIMAP)
        centre_on_minimap(session, input->x);
}

static void drag(struct session *session, const struct input *input)
{
    struct gesture *gesture = &session->gesture;
    struct view *view = &session->view;
    struct axis axis = scene_axis(&session->scene);
    int distance = input->x - gesture->press.x;
    gesture->moved |= abs(distance) >= DRAG_FROM_CELLS;
    if (session->arranging.dragging) {
        /* Only when the pointer changes line, or rows of unequal height would swap back. */
        if (input->y != gesture->press.y)
            drag_rows(session, row_at(session, input->y));
        gesture->press.y = input->y;
    } else if (gesture->kind == GESTURE_MINIMAP) {
        centre_on_minimap(session, input->x);
    } else if (gesture->kind == GESTURE_RULER) {
        view_pan(view, gesture->before.time.start - distance * axis_step(&axis) - view->time.start);
    } else if (gesture->kind == GESTURE_CELLS && gesture->moved) {
        double from = time_at(session, gesture->press.x);
        double to = time_at(session, input->x);
        double half_cell = axis_step(&axis) / 2;
        view->range = (struct slog2_span){fmin(from, to) - half_cell, fmax(from, to) + half_cell};
        view->range_state = RANGE_MARKED;
    }
}

static void click_cells(struct session *session, const struct input *input,
                        enum mouse_button button)
{
    if (button == LEFT_BUTTON && is_double_click(&session->gesture, input)) {
        session_act(session, ACTION_FIT);
        return;
    }
    point_at(session, input->x, input->y);
    if (button == RIGHT_BUTTON && session->panels.open != PANEL_DETAIL)
        toggle_panel(session, PANEL_DETAIL);
}

static void release(struct session *session, const struct input *input)
{
    struct gesture *gesture = &session->gesture;
    struct view *view = &session->view;
    if (gesture->kind == GESTURE_NONE && !session->arranging.dragging)
        return;
    drag(session, input);
    session->arranging.dragging = false;
    bool on_cells = gesture->kind == GESTURE_CELLS;
    gesture->kind = GESTURE_NONE;
    if (on_cells && !gesture->moved) {
        click_cells(session, &gesture->press, gesture->press.button);
        return;
    }
    if (on_cells && gesture->press.button == LEFT_BUTTON) {
        view_show_time(view, view->range);
        view->range = gesture->before.range;
        view->range_state = gesture->before.range_state;
    }
    history_record(&session->history, gesture->before, view);
    gesture->before = (struct view){0};
}

static void turn_wheel(struct session *session, const struct input *input, int direction)
{
    const struct layout *layout = &session->scene.layout;
    if (rect_holds(layout->panel, input->x, input->y)) {
        panel_scroll(session, direction * WHEEL_LINES);
    } else if (input->x < layout->cells.x || input->x >= layout->cells.x + layout->cells.width) {
        scroll_rows(session, direction);
    } else {
        struct view before = view_copy(&session->view);
        view_zoom(&session->view, direction > 0 ? WHEEL_ZOOM : 1 / WHEEL_ZOOM,
                  time_at(session, input->x));
        if (session->gesture.wheel_zooming) {
            view_free(&before);
            return;
        }
        session->gesture.wheel_zooming = !same_span(before.time, session->view.time);
        history_record(&session->history, before, &session->view);
    }
}

void mouse_handle(struct session *session, const struct input *input)
{
    if (session->scene.layout.too_small)
        return;
    if (input->kind == INPUT_PRESS)
        press(session, input);
    else if (input->kind == INPUT_DRAG)
        drag(session, input);
    else if (input->kind == INPUT_RELEASE)
        release(session, input);
    else if (input->kind == INPUT_WHEEL_UP || input->kind == INPUT_WHEEL_DOWN)
        turn_wheel(session, input, input->kind == INPUT_WHEEL_DOWN ? 1 : -1);
    session_refresh(session);
}
