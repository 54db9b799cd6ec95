#include "viewer/ui/panel.h"

const struct panel *panel_by_id(enum panel_id id)
{
    static const struct panel *const panels[PANEL_COUNT] = {
        [PANEL_DETAIL] = &detail_panel,
        [PANEL_LEGEND] = &legend_panel,
        [PANEL_FILE] = &file_panel,
        [PANEL_HELP] = &help_panel,
    };
    return panels[id];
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
    if (id == PANEL_HELP && closed != PANEL_HELP)
        panels->before_help = closed;
    if ((int)closed != id)
        panels->open = (enum panel_id)id;
    else
        panels->open = closed == PANEL_HELP ? panels->before_help : PANEL_NONE;
    /* Detail follows the cursor, so the keys stay with the timeline. */
    panels->focused = panels->open != PANEL_NONE && panels->open != PANEL_DETAIL;
    panels->enlarged = false;
    panels->places[PANEL_DETAIL] = panels->places[PANEL_HELP] = (struct sheet_place){0};
}

void move_focus(struct session *session, int unused)
{
    (void)unused;
    if (session->panels.open == PANEL_NONE)
        session_notice(session, "No panel is open. Press 2 for the legend, or Enter for details.");
    else if (panel_size(session) != PANEL_FULL)
        session->panels.focused = !session->panels.focused;
}

static struct sheet fill_sheet(struct session *session, const struct frame *frame)
{
    struct rect area = frame->layout->panel;
    struct sheet sheet = {
        .frame = frame,
        .area = {area.x + 1, area.y + 1, area.width - 3, area.height - 1},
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
    struct sheet sheet = measure(session);
    move_by(session, &sheet, lines);
}

void panel_click(struct session *session, int y)
{
    struct sheet sheet = measure(session);
    session->panels.focused = true;
    if (y >= sheet.area.y && panel_by_id(session->panels.open)->has_cursor)
        move_by(session, &sheet, sheet.place.scroll + y - sheet.area.y - sheet.place.line);
}

static int lines_moved_by(enum action action, const struct sheet *sheet)
{
    int argument = binding_of(action)->argument;
    switch (action) {
    case ACTION_DOWN:
    case ACTION_UP:
        return argument;
    case ACTION_FIRST_ROW:
    case ACTION_LAST_ROW:
        return argument * (sheet->line_count + 1);
    case ACTION_PAGE_DOWN:
    case ACTION_PAGE_UP:
    case ACTION_HALF_PAGE_DOWN:
    case ACTION_HALF_PAGE_UP:
        return argument * max_int(sheet->area.height, 2) / 2;
    default:
        return 0;
    }
}

bool panel_act(struct session *session, enum action action)
{
    const struct panel *panel = panel_by_id(session->panels.open);
    if (!panel || !session->panels.focused)
        return false;
    struct sheet sheet = measure(session);
    int lines = lines_moved_by(action, &sheet);
    if (lines != 0)
        move_by(session, &sheet, lines);
    else if (action == ACTION_EXPAND)
        session->panels.enlarged = !session->panels.enlarged;
    else if (!panel->act || !panel->act(session, action, sheet.target))
        return action == ACTION_ENTER;
    return true;
}

static void draw_tabs(struct session *session, const struct frame *frame)
{
    struct rect area = frame->layout->panel;
    struct style rule = frame_style(frame, ROLE_RULE);
    grid_fill(frame->grid, (struct rect){area.x, area.y, area.width, 1}, U'─', rule);
    struct pen pen = {frame->grid, area.x + 1, area.y, area.x + area.width};
    for (int id = PANEL_NONE + 1; id < PANEL_COUNT; id++) {
        const struct panel *panel = panel_by_id((enum panel_id)id);
        if (!panel)
            continue;
        enum role role = id != (int)session->panels.open ? ROLE_FAINT
                         : session->panels.focused       ? ROLE_CHOSEN
                                                         : ROLE_STRONG;
        int x = pen.x;
        if (id == PANEL_DETAIL)
            pen_format(&pen, frame_style(frame, role), " %s ", panel->title);
        else
            pen_format(&pen, frame_style(frame, role), " %s %s ",
                       action_keys(panel->opener, 1).text, panel->title);
        if (id != PANEL_DETAIL)
            session_add_hotspot(session,
                                (struct hotspot){{x, area.y, pen.x - x, 1}, panel->opener, NONE});
        pen.x++;
    }
    char note[128] = "";
    const struct panel *open = panel_by_id(session->panels.open);
    if (open->note)
        open->note(session, note, sizeof note);
    pen.x = max_int(pen.x, pen.right - 3 - text_width(note));
    if (note[0] != '\0')
        pen_format(&pen, frame_style(frame, ROLE_PLAIN), " %s ", note);
}

static void light_current_line(const struct sheet *sheet)
{
    struct style lit = sheet_style(sheet, ROLE_CURRENT_LINE);
    int y = sheet->area.y + sheet->place.line - sheet->place.scroll;
    for (int x = sheet->area.x; x < sheet->area.x + sheet->area.width; x++) {
        struct glyph *glyph = grid_at(sheet->frame->grid, x, y);
        if (glyph && glyph->style.paper == COLOR_DEFAULT) {
            glyph->style.paper = lit.paper;
            glyph->style.ink = glyph->style.ink == COLOR_DEFAULT ? lit.ink : glyph->style.ink;
            glyph->style.attributes |= lit.attributes;
        }
    }
}

static void draw_scroll_bar(const struct sheet *sheet)
{
    struct rect area = sheet->area;
    if (sheet->line_count <= area.height)
        return;
    int length = max_int(area.height * area.height / sheet->line_count, 1);
    double travelled = (double)sheet->place.scroll / (sheet->line_count - area.height);
    int top = area.y + (int)(travelled * (area.height - length));
    grid_fill(sheet->frame->grid, (struct rect){area.x + area.width + 1, top, 1, length}, U'┃',
              sheet_style(sheet, ROLE_FAINT));
}

void draw_panel(struct session *session, const struct frame *frame)
{
    if (session->panels.open == PANEL_NONE)
        return;
    panel_scroll(session, 0);
    grid_fill(frame->grid, frame->layout->panel, ' ', frame_style(frame, ROLE_PLAIN));
    draw_tabs(session, frame);
    struct sheet sheet = fill_sheet(session, frame);
    if (session->panels.focused && panel_by_id(session->panels.open)->has_cursor)
        light_current_line(&sheet);
    draw_scroll_bar(&sheet);
}
