/* What the user has chosen to look at. A frame is a function of this, the file and the size. */
#ifndef VIEWER_RENDER_VIEW_H
#define VIEWER_RENDER_VIEW_H

#include "viewer/analysis/timelines.h"
#include "viewer/render/bookmarks.h"
#include "viewer/render/picture.h"

/* Something is shown in context in this many times its length. */
enum { CONTEXT_LENGTHS = 6 };

enum message_mode { MESSAGES_AUTO, MESSAGES_SELECTED, MESSAGES_ALL, MESSAGES_NONE, MESSAGE_MODES };

enum expansion { EXPAND_NOT, EXPAND_LINES, EXPAND_DEPTHS };

enum row_measure { ORDER_RANK, ORDER_BUSY, ORDER_WAITING, ORDER_CLUSTER, ROW_MEASURES };

/* As the user types them, ending with NULL. */
extern const char *const row_order_names[ROW_MEASURES + 1];

struct row_order {
    enum row_measure by;
    bool reversed;
    bool pending; /* its figures are still being found */
};

struct cursor_place {
    bool shown; /* until then, the hint line has the top finding */
    double time;
    int place; /* in `order` */
    int part;  /* how many rows below that timeline's own */
};

struct view {
    struct trace *trace;
    struct slog2_span time;
    int map;
    const struct timelines *timelines;
    int *order; /* the timelines that can be scrolled to */
    int order_count;
    int first, count; /* the window on them, which is folded to fit */
    int pinned;       /* the window's first so many, which travel through `order` as it scrolls */
    struct row_order ordered; /* the last that was asked for; rows may have been moved since */
    int *cluster;             /* by timeline, from 1, if clusters are the folds; else NULL */
    bool *tagged;             /* by timeline */
    uint8_t *expansion;       /* by timeline */
    bool *hidden;             /* by category */
    enum message_mode message_mode;
    struct picture picture;
    struct bookmarks bookmarks;

    struct cursor_place cursor;
    bool has_selection;
    struct occurrence selection;
    int message;     /* which of the selection's is current */
    bool in_passing; /* the cursor only stepped onto the selection, so less is lit */
    enum { RANGE_NONE, RANGE_OPEN, RANGE_MARKED } range_state;
    struct slog2_span range; /* while open: from `start` to the cursor */
};

/* The whole trace, in its first map. */
struct view view_of_everything(struct trace *trace);
struct view view_copy(const struct view *view);
void view_free(struct view *view);
bool views_equal(const struct view *a, const struct view *b);

/* Each of these keeps the view inside the trace, and the cursor inside the view. */
void view_show_time(struct view *view, struct slog2_span time);
void view_zoom(struct view *view, double factor, double anchor);
void view_pan(struct view *view, double seconds);
void view_centre_on(struct view *view, double time);
void view_show_in_context(struct view *view, struct slog2_span span);
void view_show_rows(struct view *view, int first, int count);
void view_show_all_rows(struct view *view); /* in order of rank, below those that are pinned */
void view_use_map(struct view *view, int map);

/* Whether something so long fits the view, and is not lost in it. */
bool view_shows_plainly(const struct view *view, double length);

/* Keeps the cursor on the selection, or drops a selection that has left the view. */
void view_settle_selection(struct view *view);

/* Scrolls no further than it takes to put the cursor on a timeline that is in `order`. */
void view_scroll_to(struct view *view, int timeline);

/* A copy of `order` as the user thinks of it, with the pinned timelines first. */
int *view_listing(const struct view *view);

/* Copies such a listing, of at least one timeline. The cursor stays on its own if that is there. */
void view_use_listing(struct view *view, const int *listing, int count, int pinned);

/* Leaves out the timelines that are not `kept`. Returns false, and changes nothing, if that is all.
 */
bool view_keep_timelines(struct view *view, const bool *kept);

/* Returns false, and changes nothing, if no timeline has one of these ranks. */
bool view_keep_ranks(struct view *view, const char *number_list);

/* Hides the categories that match a pattern. Returns whether any does. */
bool view_hide(struct view *view, const char *pattern);

/* Whether showing only some categories hides this one. The messages stay. */
static inline bool gives_way(const struct category *category)
{
    return !category->is_preview && category->topology != SLOG2_ARROW;
}

void view_drop_hidden_selection(struct view *view);
int view_hidden_count(const struct view *view);

/* A timeline's place in `order`, or NONE. */
int view_place_of(const struct view *view, int timeline);

/* How many of the timelines in `order` are tagged. */
int view_tagged_count(const struct view *view);

/* By timeline, for the caller to free: the tagged rows if there are any, else all in `order`. */
bool *view_rows_to_search(const struct view *view);

static inline int view_cursor_timeline(const struct view *view)
{
    return view->order[view->cursor.place];
}

/* The selection's line, or else the first of the cursor's timeline. */
int view_cursor_line(const struct view *view);

/* False if none is marked or being marked. */
bool view_range(const struct view *view, struct slog2_span *range);

#endif
