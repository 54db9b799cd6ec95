/* The rows of a view: timelines folded until they fit, with outliers and opened parts between. */
#ifndef VIEWER_RENDER_ROWS_H
#define VIEWER_RENDER_ROWS_H

#include "viewer/analysis/balance.h"
#include "viewer/analysis/survey_plan.h"
#include "viewer/render/view.h"

/* What rows depend on, but only a survey can tell. */
struct row_hints {
    const struct timelines *timelines;
    struct outliers outliers;
    int *depths; /* by timeline */
};

struct row_set {
    struct row *items; /* their members count from the first of the view's window */
    int count;
    size_t room;
    int fold;            /* timelines in a row; 1 if the folds are clusters */
    bool by_cluster;     /* a fold's `part` is then its cluster */
    int scroll, visible; /* those on the screen; all, unless some are opened */
    int pinned, pins_at; /* the rows of pinned timelines, which are moved to the screen's top */
};

void rows_build(struct row_set *rows, const struct view *view, const struct row_hints *hints,
                int fold_height);

/* Scrolls no further than it takes to show the cursor. */
void rows_scroll_to_cursor(struct row_set *rows, const struct view *view, int height);

/* The row that best shows a member: its own if it has one, else its fold's. NONE if neither. */
int rows_find(const struct row *rows, int count, int member);

int rows_cursor_row(const struct row_set *rows, const struct view *view);
void rows_put_cursor(const struct row_set *rows, int row, struct view *view);

struct row_name {
    char text[96];
};

/* For the label column: "8", "0-255", "! 2086"; "17+255" for 17 and 255 others that are not the
 * next ones; "C2×12" for 12 members of cluster 2. */
struct row_name row_label(const struct row *row, const struct survey_plan *plan,
                          const struct trace *trace);

/* For a sentence: "rank 8", "ranks 0-7,12", "rank 8, depth 2". */
struct row_name row_description(const struct row *row, const struct survey_plan *plan,
                                const struct trace *trace);

#endif
