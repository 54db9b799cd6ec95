/* The rule above a panel: a tab for each, and the open one's remark. */
#include <string.h>

#include "common/memory.h"
#include "viewer/ui/panels/panel.h"

struct tab {
    char text[96];
};

static struct tab tab_of(const struct session *session, int id, bool brief)
{
    const struct panel *panel = panel_by_id((enum panel_id)id);
    bool is_open = id == (int)session->panels.open;
    struct key_names key = action_keys(panel->opener, 1);
    struct tab tab = {""};
    int page = session->panels.boards[id].page;
    if (id == PANEL_DETAIL)
        snprintf(tab.text, sizeof tab.text, "%s", is_open ? " Detail " : "");
    else if (is_open && panel->analysis && panel->analysis->page_count > 1)
        snprintf(tab.text, sizeof tab.text, " %s %s: %s (%d/%d) ", key.text, panel->title,
                 panel->analysis->pages[page].title, page + 1, panel->analysis->page_count);
    else if (is_open || !brief)
        snprintf(tab.text, sizeof tab.text, " %s %s ", key.text, panel->title);
    else
        snprintf(tab.text, sizeof tab.text, " %s ", key.text);
    return tab;
}

/* A bit for each tab that has no room for its title. The least asked for give theirs up first. */
static unsigned brief_tabs(const struct session *session, int room)
{
    static const enum panel_id givers[] = {
        PANEL_HELP, PANEL_FILE,     PANEL_MATCHES, PANEL_LEGEND, PANEL_CLUSTERS, PANEL_HISTOGRAM,
        PANEL_PATH, PANEL_MESSAGES, PANEL_STATS,   PANEL_WAITS,  PANEL_SUMMARY};
    for (int id = PANEL_NONE + 1; id < PANEL_COUNT; id++)
        room -= text_width(tab_of(session, id, false).text);
    unsigned brief = 0;
    for (size_t i = 0; i < COUNT_OF(givers) && room < 0; i++) {
        brief |= 1U << givers[i];
        room += text_width(tab_of(session, (int)givers[i], false).text) -
                text_width(tab_of(session, (int)givers[i], true).text);
    }
    return brief;
}

void draw_tabs(struct session *session, const struct frame *frame)
{
    struct rect area = frame->layout->panel;
    char note[128] = "";
    const struct panel *open = panel_by_id(session->panels.open);
    if (open->note)
        open->note(session, note, sizeof note);
    unsigned brief = brief_tabs(session, area.width - text_width(note) - 5);
    grid_fill(frame->grid, (struct rect){area.x, area.y, area.width, 1}, U'─',
              frame_style(frame, ROLE_RULE));
    struct pen pen = {frame->grid, area.x + 1, area.y, area.x + area.width};
    for (int id = PANEL_NONE + 1; id < PANEL_COUNT; id++) {
        bool is_open = id == (int)session->panels.open;
        enum role role = !is_open                  ? ROLE_FAINT
                         : session->panels.focused ? ROLE_CHOSEN
                                                   : ROLE_STRONG;
        int x = pen.x;
        pen_text(&pen, frame_style(frame, role), tab_of(session, id, brief >> id & 1).text);
        if (id != PANEL_DETAIL)
            session_add_hotspot(session, (struct hotspot){{x, area.y, pen.x - x, 1},
                                                          panel_by_id((enum panel_id)id)->opener,
                                                          NONE});
    }
    pen.x = max_int(pen.x, pen.right - 3 - text_width(note));
    const char *rest = strchr(note, ':');
    if (note[0] != '\0')
        pen_format(&pen, frame_style(frame, ROLE_PLAIN), " %s ",
                   rest && pen.x + text_width(note) + 1 > pen.right ? rest + 2 : note);
}
