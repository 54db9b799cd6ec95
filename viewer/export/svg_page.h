/* What the parts of an SVG picture share. Lengths are in pixels. */
#ifndef VIEWER_EXPORT_SVG_PAGE_H
#define VIEWER_EXPORT_SVG_PAGE_H

#include "common/output.h"
#include "viewer/render/scene.h"

enum { SVG_MARGIN = 12, SVG_FONT = 11, SVG_SMALL_FONT = 10, SVG_LEGEND_LINE = 17 };
enum { SVG_DENSITY_HEIGHT = 18, SVG_PATH_RGB = 0x111111 };
enum { SVG_MESSAGE_RGB = 0x1d2330, SVG_BACKWARD_RGB = 0xe00000 };

struct svg_page {
    struct output *out;
    const struct view *view;
    const struct trace *trace;
    const struct survey *survey;
    int fold;
    int32_t *inks; /* 0xRRGGBB by category, and then by place in the view's colouring */
    double width;
    double left, right, top; /* of the rows */
    double pitch, bar;       /* from one row to the next, and the height of its states */
    enum { SVG_NO_MESSAGES, SVG_ARROWS, SVG_DENSITY } messages;
};

static inline int32_t svg_ink(const struct svg_page *page, int place)
{
    return page->inks[page->trace->category_count + place];
}

/* Of a category's states, in the view's colouring if that is by category or by class. */
static inline int32_t svg_state_ink(const struct svg_page *page, int category)
{
    return page->view->picture.coloring == COLORING_CLASS
               ? svg_ink(page, (int)page->trace->categories[category].class)
               : page->inks[category];
}

static inline double svg_column_width(const struct svg_page *page)
{
    return (page->right - page->left) / page->survey->plan.axis.columns;
}

static inline double svg_x(const struct svg_page *page, double time)
{
    return page->left + svg_column_width(page) * axis_position(&page->survey->plan.axis, time);
}

static inline double svg_row_middle(const struct svg_page *page, int row)
{
    return page->top + (row + 0.5) * page->pitch;
}

static inline double svg_rows_end(const struct svg_page *page)
{
    return page->top + page->survey->plan.row_count * page->pitch;
}

/* svg_page.c */

/* Path data: a command and its one or two numbers, to a tenth. */
void svg_step(struct output *out, char command, double a);
void svg_point(struct output *out, char command, double x, double y);
void svg_box(struct output *out, double x, double y, double width, double height);

/* Writes the data, if there is any, as a path with these attributes, and frees it. */
void svg_path(struct output *out, struct output *data, const char *format, ...) PRINTF_LIKE(3);

void svg_escaped(struct output *out, const char *text);

/* `y` is the middle of its line. */
void svg_text(struct output *out, double x, double y, const char *attributes, const char *text);

/* An estimate, on the wide side: the reader's font is not known. */
double svg_text_width(const char *text, double font_size);

/* svg_states.c */
void svg_states(const struct svg_page *page, int row);

/* svg_marks.c */
void svg_events(const struct svg_page *page, int row);
void svg_critical_path(const struct svg_page *page, int row);
bool svg_arrows_fit(const struct svg_page *page);
void svg_arrows(const struct svg_page *page);
void svg_density(const struct svg_page *page, double top);

/* svg_axes.c */
void svg_title(const struct svg_page *page);
void svg_ruler(const struct svg_page *page);
void svg_row_labels(const struct svg_page *page);

/* svg_legend.c. Returns its height; with no output, it only measures. */
double svg_legend(const struct svg_page *page, struct output *out, double top);

#endif
