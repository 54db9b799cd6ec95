/* The panels below the timeline: their frame, focus and scrolling. */
#ifndef VIEWER_UI_PANELS_PANEL_H
#define VIEWER_UI_PANELS_PANEL_H

#include "viewer/ui/panels/sheet.h"
#include "viewer/ui/session.h"

/* One entry of the line of keys: "w s zoom". A list ends with one that has no label. */
struct key_hint {
    enum action actions[2];
    const char *label;
};

struct panel {
    const char *title;
    enum action opener;
    enum panel_size size;
    bool has_cursor; /* otherwise the keys that move it scroll */
    const struct key_hint *hints;
    void (*fill)(struct session *session, struct sheet *sheet);
    /* One that shows an analysis has these three in place of `fill`. */
    const struct analysis *analysis;
    void (*draw)(struct session *session, const struct frame *frame);
    void (*click)(struct session *session, int x, int y);
    /* With the focus, it gets each action first. Returns whether it took it. May be NULL. */
    bool (*act)(struct session *session, enum action action, struct target target);
    /* Asks the scene for the figures that it shows. May be NULL. */
    void (*count)(struct session *session);
    /* A remark for the right end of its rule. May be NULL. */
    void (*note)(struct session *session, char *text, size_t room);
    /* Takes a click on a heading's hotspot. May be NULL. */
    void (*sort_by)(struct session *session, int column);
};

extern const struct panel detail_panel, summary_panel, legend_panel, stats_panel, histogram_panel,
    messages_panel, waits_panel, path_panel, clusters_panel, file_panel, matches_panel, help_panel;

/* NULL for PANEL_NONE. */
const struct panel *panel_by_id(enum panel_id id);
enum panel_size panel_size(const struct session *session);

void toggle_panel(struct session *session, int id);
void move_focus(struct session *session, int unused);

/* Returns whether the open panel took the action. */
bool panel_act(struct session *session, enum action action);
void panel_scroll(struct session *session, int lines);
void panel_click(struct session *session, int x, int y);

/* How far an action moves down a list of which a page is in view; 0 if it is no such action. */
int lines_moved_by(enum action action, int lines, int page);

/* Below the tabs, and clear of the scroll bar. */
static inline struct rect panel_inside(const struct layout *layout)
{
    struct rect area = layout->panel;
    return (struct rect){area.x + 1, area.y + 1, area.width - 3, area.height - 1};
}

void draw_panel(struct session *session, const struct frame *frame);
void draw_tabs(struct session *session, const struct frame *frame);

void panels_free(struct panel_state *panels);

/* legend.c: the category on its current line; NONE unless it has the focus. */
int legend_category(struct session *session);

/* ../tables/analysis_panels.c */
void next_page(struct session *session, int unused);
bool set_clusters(struct session *session, const char *words, struct error *err);
/* The open panel's study, and the table that has the focus; NULL if it shows none. */
const struct study *panel_study(struct session *session, int *table);

#endif
