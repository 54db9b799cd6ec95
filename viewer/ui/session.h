/* One person's look at one trace: the view, what is read for it, and the state of the controls. */
#ifndef VIEWER_UI_SESSION_H
#define VIEWER_UI_SESSION_H

#include "viewer/render/frame.h"
#include "viewer/ui/arrange.h"
#include "viewer/ui/attempt.h"
#include "viewer/ui/bindings.h"
#include "viewer/ui/commands/settings.h"
#include "viewer/ui/exporting.h"
#include "viewer/ui/history.h"
#include "viewer/ui/input.h"
#include "viewer/ui/overlays.h"
#include "viewer/ui/panels/state.h"
#include "viewer/ui/prompt.h"
#include "viewer/ui/search.h"
#include "viewer/ui/studies.h"

/* How long a key may wait for the file before the screen shows what there is. */
#define FRAME_BUDGET 0.02

enum terminal_request { REQUEST_NONE, REQUEST_QUIT, REQUEST_REPAINT, REQUEST_SUSPEND };

/* A part of the screen that takes clicks. */
struct hotspot {
    struct rect area;
    enum action action;
    int measure; /* to sort by, for a heading; else NONE */
};

struct gesture {
    enum { GESTURE_NONE, GESTURE_CELLS, GESTURE_RULER, GESTURE_MINIMAP } kind;
    struct input press;
    bool moved;
    bool wheel_zooming; /* notches in a row are undone as one */
    struct view before;
    double last_click_time;
    int last_click_x, last_click_y;
};

struct session {
    struct trace *trace;
    struct view view;
    struct scene scene;
    struct history history;
    struct panel_state panels;
    struct studies studies;
    struct search search;
    struct overlays overlays;
    struct arranging arranging;
    struct exporting exporting;
    struct prompt prompt;
    struct settings settings;
    struct inspection inspection; /* of the last selection that was asked about */
    struct attempt attempt;
    bool owes_frame; /* no frame has been drawn since the last key */
    int stray_key;   /* the last key, if it is bound to nothing */
    int width, height;
    bool sidebar_flipped;
    bool cursor_was_placed; /* until then, it waits on the timeline of the top finding */
    char notice[256];       /* takes the hint line until the next key */
    struct hotspot *hotspots;
    size_t hotspot_count, hotspot_room;
    struct gesture gesture;
    enum terminal_request request;
};

/* Takes the view over. The session must not move in memory. */
void session_start(struct session *session, struct view view, struct look look, bool patient);
void session_free(struct session *session);

void session_resize(struct session *session, int width, int height);
void session_handle(struct session *session, const struct input *input);
void session_act(struct session *session, enum action action);

/* Brings the scene in step with the view. */
void session_refresh(struct session *session);

/* Reads on until the deadline. Returns whether there is more to show. */
bool session_work(struct session *session, double deadline);
bool session_is_done(const struct session *session);

/* Shows the cursor, and selects what is under it. */
void session_point(struct session *session);

/* The same, unless it is shown already. */
void session_show_cursor(struct session *session);

/* The same after a step of the cursor, of which many follow each other. */
void session_point_in_passing(struct session *session);

/* Of the selection, read now if need be; NULL without one. */
const struct inspection *session_inspect(struct session *session);

/* Stops the most urgent work in the background. Returns whether there was any. */
bool session_stop(struct session *session);

struct frame session_frame(struct session *session, struct grid *grid);

void session_notice(struct session *session, const char *format, ...) PRINTF_LIKE(2);
void session_add_hotspot(struct session *session, struct hotspot hotspot);

#endif
