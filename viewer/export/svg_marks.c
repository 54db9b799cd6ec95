/* What is drawn over the states: events, the critical path and messages. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/export/svg_page.h"

/* Arrows are drawn while each has this many square pixels to itself. */
enum { ROOM_FOR_AN_ARROW = 350 };

static bool has_many_events(const struct cell *cells, int columns)
{
    enum { COLUMNS_FOR_AN_EVENT = 30 };
    int count = 0;
    for (int i = 0; i < columns; i++)
        count += cells[i].events > 0;
    return count * COLUMNS_FOR_AN_EVENT > columns;
}

/* Many events are drawn small and on the row's upper edge, where they bury no states. */
void svg_events(const struct svg_page *page, int row)
{
    const struct cell *cells = page->survey->strips[row].cells;
    int columns = page->survey->plan.axis.columns;
    bool many = has_many_events(cells, columns);
    double radius = many ? 1.7 : 3.5;
    double y = svg_row_middle(page, row) - (many ? page->bar / 2 - 1 : 0);
    double free_from = 0;
    for (int column = 0; column < columns; column++) {
        double x = page->left + (column + 0.5) * svg_column_width(page);
        if (cells[column].events <= 0 || x < free_from)
            continue;
        free_from = x + 2 * radius;
        struct output diamond = {0};
        svg_point(&diamond, 'M', x - radius, y);
        svg_point(&diamond, 'l', radius, -radius);
        svg_point(&diamond, 'l', radius, radius);
        svg_point(&diamond, 'l', -radius, radius);
        output_char(&diamond, 'z');
        svg_path(page->out, &diamond, "class=\"e\" fill=\"#%06x\"",
                 (unsigned)page->inks[cells[column].event_category]);
    }
}

void svg_critical_path(const struct svg_page *page, int row)
{
    const struct survey_plan *plan = &page->survey->plan;
    const struct overlay *path = &page->survey->overlays[OVERLAY_PATH];
    double thickness = min_double(page->pitch / 5, 3);
    struct output data = {0};
    for (int first = 0, end = 0; first < plan->axis.columns; first = ++end) {
        while (end < plan->axis.columns && overlay_at(path, plan, row, end).amount >= 0.25F)
            end++;
        if (end > first)
            svg_box(&data, page->left + first * svg_column_width(page),
                    svg_row_middle(page, row) + page->bar / 2 - thickness / 2,
                    (end - first) * svg_column_width(page), thickness);
    }
    svg_path(page->out, &data, "fill=\"#%06x\"", (unsigned)SVG_PATH_RGB);
}

bool svg_arrows_fit(const struct svg_page *page)
{
    const struct traffic *traffic = &page->survey->traffic;
    double area = (page->right - page->left) * (svg_rows_end(page) - page->top);
    return traffic->unlisted == 0 && (double)traffic->arrow_count * ROOM_FOR_AN_ARROW <= area;
}

/* By timeline. One that has no row gets the edge of the picture on its side. */
static double *arrow_heights(const struct svg_page *page)
{
    const struct survey_plan *plan = &page->survey->plan;
    double *heights = must_allocate((size_t)plan->timelines->count, sizeof *heights);
    for (int i = 0; i < plan->timelines->count; i++)
        heights[i] = i < plan->members[0] ? page->top : svg_rows_end(page);
    for (int i = 0; i < plan->row_count; i++) {
        const struct row *row = &plan->rows[i];
        for (int member = row->first; !row_is_part(row) && member < row->first + row->count;
             member++)
            heights[plan->members[member]] = svg_row_middle(page, i);
    }
    return heights;
}

static bool touches_selection(const struct view *view, struct message_end end)
{
    return view->has_selection && span_holds(view->selection.span, end.time) &&
           end.timeline == timeline_of(view->timelines, view->selection.line);
}

struct point {
    double x, y;
};

/* Slides `a` along its line to `b` until it is inside the rows. */
static struct point clipped(const struct svg_page *page, struct point a, struct point b)
{
    double x = clamp_double(a.x, page->left, page->right);
    return x == a.x || b.x == a.x ? (struct point){x, a.y}
                                  : (struct point){x, a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)};
}

struct quiver {
    struct output shafts, heads;
};

static void add_arrow(const struct svg_page *page, struct quiver *quiver, struct point send,
                      struct point receive)
{
    enum { HEAD_LENGTH = 5 };
    struct point from = clipped(page, send, receive);
    struct point to = clipped(page, receive, send);
    double length = hypot(to.x - from.x, to.y - from.y);
    if (length < 1)
        return;
    svg_point(&quiver->shafts, 'M', from.x, from.y);
    svg_point(&quiver->shafts, 'L', to.x, to.y);
    if (to.x != receive.x || length < 2 * HEAD_LENGTH)
        return;
    struct point back = {(from.x - to.x) * HEAD_LENGTH / length,
                         (from.y - to.y) * HEAD_LENGTH / length};
    svg_point(&quiver->heads, 'M', to.x, to.y);
    svg_point(&quiver->heads, 'l', back.x - back.y / 3, back.y + back.x / 3);
    svg_point(&quiver->heads, 'l', back.y * 2 / 3, -back.x * 2 / 3);
    output_char(&quiver->heads, 'z');
}

static void draw_quiver(struct output *out, struct quiver *quiver, int32_t rgb, double opacity)
{
    svg_path(out, &quiver->shafts, "stroke=\"#%06x\" stroke-width=\".6\" opacity=\"%.2f\"",
             (unsigned)rgb, opacity);
    svg_path(out, &quiver->heads, "fill=\"#%06x\" opacity=\"%.2f\"", (unsigned)rgb, opacity);
}

void svg_arrows(const struct svg_page *page)
{
    const struct traffic *traffic = &page->survey->traffic;
    const struct view *view = page->view;
    double *heights = arrow_heights(page);
    struct quiver forwards = {0};
    struct quiver backwards = {0};
    for (size_t i = 0; i < traffic->arrow_count; i++) {
        const struct message *message = &traffic->arrows[i];
        if (page->messages != SVG_ARROWS && !touches_selection(view, message->send) &&
            !touches_selection(view, message->receive))
            continue;
        add_arrow(
            page, message_runs_backwards(message) ? &backwards : &forwards,
            (struct point){svg_x(page, message->send.time), heights[message->send.timeline]},
            (struct point){svg_x(page, message->receive.time), heights[message->receive.timeline]});
    }
    double opacity = page->messages != SVG_ARROWS || svg_arrows_fit(page) ? 0.8 : 0.35;
    draw_quiver(page->out, &forwards, SVG_MESSAGE_RGB, opacity);
    draw_quiver(page->out, &backwards, SVG_BACKWARD_RGB, 0.9);
    free(heights);
}

void svg_density(const struct svg_page *page, double top)
{
    enum { BIN_COLUMNS = 4 };
    int columns = page->survey->plan.axis.columns;
    int bin_count = max_int(columns / BIN_COLUMNS, 1);
    double *bins = must_allocate((size_t)bin_count, sizeof *bins);
    double level = 0;
    double most = 0;
    for (int column = 0; column < columns; column++) {
        level += page->survey->traffic.density.changes[column];
        if (column / BIN_COLUMNS < bin_count)
            most = max_double(most, bins[column / BIN_COLUMNS] += level);
    }
    struct output data = {0};
    double base = top + SVG_DENSITY_HEIGHT;
    svg_point(&data, 'M', page->left, base);
    for (int bin = 0; bin < bin_count; bin++) {
        svg_step(&data, 'V', base - (most > 0 ? SVG_DENSITY_HEIGHT * bins[bin] / most : 0));
        svg_step(&data, 'H', page->left + (page->right - page->left) * (bin + 1) / bin_count);
    }
    svg_step(&data, 'V', base);
    svg_path(page->out, &data, "fill=\"#8b93a3\"");
    svg_text(page->out, page->left - 6, top + SVG_DENSITY_HEIGHT / 2.0, "class=\"f r\"", "msgs");
    free(bins);
}
