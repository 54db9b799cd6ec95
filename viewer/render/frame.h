/* Draws a scene into a grid. Each draw_ function is one part of the screen. */
#ifndef VIEWER_RENDER_FRAME_H
#define VIEWER_RENDER_FRAME_H

#include "common/quantity.h"
#include "viewer/analysis/inspection.h"
#include "viewer/render/pen.h"
#include "viewer/render/scene.h"

/* All that drawing needs, gathered once. */
struct frame {
    struct grid *grid;
    const struct trace *trace;
    const struct view *view;
    const struct look *look;
    const struct swatch *swatches;
    const struct layout *layout;
    const struct survey *survey, *whole_run;
    const struct inspection *inspection; /* of the selection; NULL until it is read */
    const bool *match_columns;           /* by minimap column; or NULL */
    const struct axis *axis;
    struct row_spacing spacing;
    int fold;
    bool rows_above, rows_below; /* that are scrolled out of sight */
    int cursor_row;              /* NONE if it is not shown */
    bool refining;
};

struct frame frame_of(struct scene *scene, const struct inspection *inspection, struct grid *grid);

static inline struct style frame_style(const struct frame *frame, enum role role)
{
    return theme_style(frame->look, role);
}

/* Everything between the title and the panel. */
void draw_timeline(const struct frame *frame);
void draw_title(const struct frame *frame);

/* Two cells that show how the category looks, and a space. */
void draw_swatch(const struct frame *frame, struct pen *pen, int category);

/* The parts of draw_timeline */
void draw_minimap(const struct frame *frame);
void draw_density(const struct frame *frame);
void draw_ruler(const struct frame *frame);
void draw_cells(const struct frame *frame, int row);
void draw_path(const struct frame *frame, int row);
void draw_events(const struct frame *frame, int row);
void draw_state_labels(const struct frame *frame, int row);
void draw_messages(const struct frame *frame);
void draw_legend_line(const struct frame *frame);
void draw_sidebar(const struct frame *frame);
void draw_sidebar_matrix(const struct frame *frame, struct rect area);

/* Draws over whatever state is there and keeps its colour behind. `style` is for empty time. */
void draw_mark(const struct frame *frame, int x, int y, uint32_t code, struct style style);

/* Of ordinary messages: the theme's, unless the user has given the category a colour. */
struct style message_style(const struct frame *frame, int category);

/* Like draw_swatch. */
void draw_path_swatch(const struct frame *frame, struct pen *pen);

/* Whether it is the path's line through a row. */
bool is_path_glyph(const struct look *look, uint32_t code);

/* The columns of the selection in a row. False if the row does not show it. */
bool selection_columns(const struct frame *frame, int row, int *first, int *last);

/* Puts "~" before the figure if the survey rests on previews. */
struct quantity estimate(const struct survey *survey, struct quantity figure);

#endif
