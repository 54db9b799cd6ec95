#include "viewer/ui/panels/panel.h"

#include <stdlib.h>

const struct panel *panel_by_id(enum panel_id id)
{
    static const struct panel *const panels[PANEL_COUNT] = {
        [PANEL_DETAIL] = &detail_panel,       [PANEL_SUMMARY] = &summary_panel,
        [PANEL_LEGEND] = &legend_panel,       [PANEL_STATS] = &stats_panel,
        [PANEL_HISTOGRAM] = &histogram_panel, [PANEL_MESSAGES] = &messages_panel,
        [PANEL_WAITS] = &waits_panel,         [PANEL_PATH] = &path_panel,
        [PANEL_CLUSTERS] = &clusters_panel,   [PANEL_FILE] = &file_panel,
        [PANEL_MATCHES] = &matches_panel,     [PANEL_HELP] = &help_panel,
    };
    return panels[id];
}

void panels_free(struct panel_state *panels)
{
    free(panels->file.tree);
    free(panels->scope.members);
    for (int i = 0; i < MOST_PARTS; i++)
        free(panels->listings[i].rows);
}

enum panel_size panel_size(const struct session *session)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    if (!panel)
        return PANEL_CLOSED;
    if (!session->panels.enlarged)
        return panel->size;
    return panel->size == PANEL_FULL ? PANEL_NORMAL : PANEL_FULL;
}

void toggle_panel(struct session *session, int id)
{
    struct panel_state *panels = &session->panels;
    enum panel_id closed = panels->open;
    if (id == PANEL_HISTOGRAM && session->view.has_selection && !panels->focused)
        panels->category = session->view.selection.category + 1;
    if (id == PANEL_HELP && closed != PANEL_HELP)
        panels->before_help = closed;
    if ((int)closed != id)
        panels->open = (enum panel_id)id;
    else
        panels->open = closed == PANEL_HELP ? panels->before_help : PANEL_NONE;
    /* Detail follows the cursor, so the keys stay with the timeline. */
    panels->focused = panels->open != PANEL_NONE && panels->open != PANEL_DETAIL;
    panels->enlarged = false;
    if (panels->open == PANEL_NONE)
        panels->scope.held = NULL;
    panels->places[PANEL_DETAIL] = panels->places[PANEL_HELP] = (struct sheet_place){0};
}

void move_focus(struct session *session, int unused)
{
    (void)unused;
    if (session->panels.open == PANEL_NONE)
        session_notice(session, "No panel is open. Press 1 for a summary, or Enter for details.");
    else if (panel_size(session) != PANEL_FULL)
        session->panels.focused = !session->panels.focused;
}

static struct sheet fill_sheet(struct session *session, const struct frame *frame)
{
    struct sheet sheet = {
        .frame = frame,
        .area = panel_inside(frame->layout),
        .place = session->panels.places[session->panels.open],
    };
    panel_by_id(session->panels.open)->fill(session, &sheet);
    return sheet;
}

/* Fills the sheet without drawing, for its length and the current line's target. */
static struct sheet measure(struct session *session)
{
    struct grid nowhere = {0};
    struct frame frame = session_frame(session, &nowhere);
    size_t hotspots = session->hotspot_count;
    struct sheet sheet = fill_sheet(session, &frame);
    session->hotspot_count = hotspots;
    sheet.frame = NULL;
    return sheet;
}

static void move_by(struct session *session, const struct sheet *sheet, int lines)
{
    struct sheet_place *place = &session->panels.places[session->panels.open];
    if (panel_by_id(session->panels.open)->has_cursor) {
        place->line = clamp_int(place->line + lines, 0, sheet->line_count - 1);
        place->scroll = clamp_int(place->scroll, place->line - sheet->area.height + 1, place->line);
    } else {
        place->scroll += lines;
    }
    place->scroll = clamp_int(place->scroll, 0, sheet->line_count - sheet->area.height);
}

void panel_scroll(struct session *session, int lines)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    if (panel->fill) {
        struct sheet sheet = measure(session);
        move_by(session, &sheet, lines);
    }
    for (int i = 0; !panel->fill && i < abs(lines); i++)
        panel->act(session, lines > 0 ? ACTION_DOWN : ACTION_UP, (struct target){0});
}

void panel_click(struct session *session, int x, int y)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    session->panels.focused = true;
    if (!panel->fill) {
        panel->click(session, x, y);
        return;
    }
    struct sheet sheet = measure(session);
    if (y >= sheet.area.y && panel->has_cursor)
        move_by(session, &sheet, sheet.place.scroll + y - sheet.area.y - sheet.place.line);
}

int lines_moved_by(enum action action, int lines, int page)
{
    int argument = binding_of(action)->argument;
    switch (action) {
    case ACTION_DOWN:
    case ACTION_UP:
        return argument;
    case ACTION_FIRST_ROW:
    case ACTION_LAST_ROW:
        return argument * (lines + 1);
    case ACTION_PAGE_DOWN:
    case ACTION_PAGE_UP:
    case ACTION_HALF_PAGE_DOWN:
    case ACTION_HALF_PAGE_UP:
        return argument * max_int(page, 2) / 2;
    default:
        return 0;
    }
}

bool panel_act(struct session *session, enum action action)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    if (panel && action == panel->opener && studies_resume(&session->studies))
        return true;
    if (!panel || !session->panels.focused)
        return false;
    struct sheet sheet = panel->fill ? measure(session) : (struct sheet){0};
    int lines = panel->fill ? lines_moved_by(action, sheet.line_count, sheet.area.height) : 0;
    if (lines != 0)
        move_by(session, &sheet, lines);
    else if (action == ACTION_EXPAND)
        session->panels.enlarged = !session->panels.enlarged;
    else if (!panel->act || !panel->act(session, action, sheet.target))
        return action == ACTION_ENTER;
    return true;
}

void draw_panel(struct session *session, const struct frame *frame)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    if (!panel)
        return;
    grid_fill(frame->grid, frame->layout->panel, ' ', frame_style(frame, ROLE_PLAIN));
    draw_tabs(session, frame);
    if (!panel->fill) {
        panel->draw(session, frame);
        return;
    }
    panel_scroll(session, 0);
    struct sheet sheet = fill_sheet(session, frame);
    struct rect area = sheet.area;
    if (session->panels.focused && panel->has_cursor)
        light_lines(frame, (struct rect){area.x, area.y + sheet.place.line - sheet.place.scroll,
                                         area.width, 1});
    draw_scroll_bar(frame, (struct rect){area.x + area.width + 1, area.y, 1, area.height},
                    sheet.place.scroll, area.height, sheet.line_count);
}
