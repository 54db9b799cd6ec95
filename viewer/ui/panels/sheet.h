/* A panel's lines. A panel writes them all, every time; the sheet shows those that are in view. */
#ifndef VIEWER_UI_PANELS_SHEET_H
#define VIEWER_UI_PANELS_SHEET_H

#include "viewer/render/frame.h"
#include "viewer/ui/panels/state.h"

/* What a line stands for, in its panel's own terms. Kind 0 is nothing. */
struct target {
    int kind;
    int index;
};

struct sheet {
    const struct frame *frame;
    struct rect area;
    struct sheet_place place;
    int line_count;
    struct target target; /* of the line at `place` */
};

/* A line that stays on top. Write these first. */
struct pen sheet_heading(struct sheet *sheet);

struct pen sheet_line(struct sheet *sheet);
struct pen sheet_item(struct sheet *sheet, struct target target);

/* Writes on from the pen, and wraps onto further lines at its column. */
void sheet_wrap(struct sheet *sheet, struct pen pen, enum role role, const char *text);

/* Shows where the cursor is. */
void light_lines(const struct frame *frame, struct rect area);

/* In the one column of `track`, unless all the lines are shown. */
void draw_scroll_bar(const struct frame *frame, struct rect track, int first, int shown, int all);

/* A bar so many cells long, to an eighth of a cell. */
void pen_bar(struct pen *pen, struct style style, double cells);

static inline struct style sheet_style(const struct sheet *sheet, enum role role)
{
    return frame_style(sheet->frame, role);
}

#endif
