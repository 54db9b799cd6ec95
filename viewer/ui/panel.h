/* The panels below the timeline: their frame, focus and scrolling. Each has a file of its own. */
#ifndef VIEWER_UI_PANEL_H
#define VIEWER_UI_PANEL_H

#include "viewer/ui/session.h"
#include "viewer/ui/sheet.h"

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
    /* With the focus, it gets each action first. Returns whether it took it. May be NULL. */
    bool (*act)(struct session *session, enum action action, struct target target);
    /* Asks the scene for the figures that it shows. May be NULL. */
    void (*count)(struct session *session);
    /* A remark for the right end of its rule. May be NULL. */
    void (*note)(struct session *session, char *text, size_t room);
};

extern const struct panel detail_panel, legend_panel, file_panel, help_panel;

/* NULL for PANEL_NONE. */
const struct panel *panel_by_id(enum panel_id id);
enum panel_size panel_size(const struct session *session);

void toggle_panel(struct session *session, int id);
void move_focus(struct session *session, int unused);

/* Returns whether the open panel took the action. */
bool panel_act(struct session *session, enum action action);
void panel_scroll(struct session *session, int lines);
void panel_click(struct session *session, int y);

void draw_panel(struct session *session, const struct frame *frame);

/* These open the legend if it is closed. */
void legend_sort(struct session *session, int reverse);
void legend_sort_by(struct session *session, enum measure measure);
void legend_scope(struct session *session, int unused);

#endif
