/* The places that the user has marked. Plain data; zeroed, there are none. */
#ifndef VIEWER_RENDER_BOOKMARKS_H
#define VIEWER_RENDER_BOOKMARKS_H

#include "common/limits.h"
#include "viewer/analysis/axis.h"
#include "viewer/render/grid.h"

struct frame;

struct bookmark {
    double time;
    int line; /* which, unlike a timeline, means the same in every view map */
};

struct bookmarks {
    struct bookmark items[MOST_BOOKMARKS]; /* in order of time, then of line */
    int count;
};

bool bookmarks_equal(const struct bookmarks *a, const struct bookmarks *b);

/* False if there is no room. */
bool bookmarks_add(struct bookmarks *bookmarks, struct bookmark bookmark);
void bookmarks_remove(struct bookmarks *bookmarks, int index);

/* Ticks the view's bookmarks on a line that ends where the axis does, and may start after it. */
void draw_bookmarks(const struct frame *frame, const struct axis *axis, struct rect line);

#endif
