/* What stands around the rows: the title, the ruler, and each row's label and busy share. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/export/svg_page.h"

enum { LEAST_TICK_GAP = 70, TICK_LENGTH = 4, LABEL_GAP = 6 };

/* Beyond so many steps from 0, ticks are offsets from a base time. */
#define MOST_STEPS 1e4

static void describe_view(const struct svg_page *page, struct output *text)
{
    const struct view *view = page->view;
    const struct timelines *all = view->timelines;
    if (view->count < all->count)
        output_format(text, "%d of ", view->count);
    output_format(text, "%d %s%s", all->count, all->noun, all->count == 1 ? "" : "s");
    if (page->fold > 1)
        output_format(text, ", %d a row", page->fold);
    output_format(
        text, " · %s",
        time_range_text(view->time.start, view->time.end, span_length(view->time) / 200).text);
    if (view_hidden_count(view) > 0)
        output_format(text, " · %d hidden", view_hidden_count(view));
    if (view->picture.filter[0] != '\0')
        output_format(text, " · only %s", view->picture.filter);
    if (!survey_is_exact(page->survey))
        output_text(text, " · from previews");
    output_char(text, '\0');
}

void svg_title(const struct svg_page *page)
{
    struct output facts = {0};
    describe_view(page, &facts);
    output_format(page->out,
                  "<text x=\"%d\" y=\"%d\"><tspan font-size=\"13\" font-weight=\"bold\">",
                  SVG_MARGIN, SVG_MARGIN + SVG_FONT);
    svg_escaped(page->out, page->trace->name);
    output_text(page->out, "</tspan><tspan class=\"f\" dx=\"10\">");
    svg_escaped(page->out, facts.text);
    output_text(page->out, "</tspan></text>\n");
    output_close(&facts);
}

void svg_ruler(const struct svg_page *page)
{
    struct slog2_span span = page->survey->plan.axis.span;
    int most_ticks = max_int((int)(page->right - page->left) / LEAST_TICK_GAP, 1);
    double step = round_step(span_length(span) / most_ticks);
    double furthest = max_double(fabs(span.start), fabs(span.end));
    double base_step = pow(10, ceil(log10(span_length(span))));
    double base = furthest / step < MOST_STEPS ? 0 : floor(span.start / base_step) * base_step;
    struct time_unit unit = time_unit_for(base == 0 ? furthest : span_length(span));
    double line = page->top - 2;
    struct quantity origin = base != 0 ? time_text(base, base_step) : (struct quantity){""};
    double free_from = SVG_MARGIN + svg_text_width(origin.text, SVG_FONT) + LABEL_GAP;
    if (base != 0)
        svg_text(page->out, SVG_MARGIN, line - 12, "font-weight=\"bold\"", origin.text);
    struct output ticks = {0};
    svg_point(&ticks, 'M', page->left, line);
    svg_step(&ticks, 'H', page->right);
    for (int i = 0; i <= most_ticks; i++) {
        double offset = (ceil((span.start - base) / step) + i) * step;
        double x = svg_x(page, base + offset);
        if (!(x <= page->right + 0.01))
            break;
        char label[96];
        snprintf(label, sizeof label, "%s%.*f %s", base != 0 ? "+" : "",
                 decimals_for(step / unit.seconds), offset / unit.seconds + 0.0, unit.name);
        svg_point(&ticks, 'M', x, line);
        svg_step(&ticks, 'v', -TICK_LENGTH);
        double half = svg_text_width(label, SVG_FONT) / 2;
        if (x - half > free_from && x + half < page->right + 8)
            svg_text(page->out, x, line - 12, "text-anchor=\"middle\"", label);
    }
    svg_path(page->out, &ticks, "stroke=\"#555\" stroke-width=\".8\"");
}

static double busy_share(const struct survey *survey, const struct row *row)
{
    double sum = 0;
    for (int member = row->first; member < row->first + row->count; member++)
        sum += survey->balance.busy[survey->plan.members[member]];
    return sum / row->count;
}

void svg_row_labels(const struct svg_page *page)
{
    const struct survey_plan *plan = &page->survey->plan;
    double edge = page->width - SVG_MARGIN;
    svg_text(page->out, edge, page->top - 14, "class=\"f r\"",
             page->trace->has_mpi ? "busy" : "active");
    for (int i = 0; i < plan->row_count; i++) {
        const struct row *row = &plan->rows[i];
        double y = svg_row_middle(page, i);
        bool stands_out = row->count == 1 && outliers_include(&page->survey->balance.outliers,
                                                              plan->members[row->first]);
        const char *style = stands_out ? "class=\"r\" font-weight=\"bold\"" : "class=\"r\"";
        svg_text(page->out, page->left - LABEL_GAP, y, style,
                 row_label(row, plan, page->trace).text);
        if (!row_is_part(row))
            svg_text(page->out, edge, y, stands_out ? style : "class=\"f r\"",
                     percent_text(busy_share(page->survey, row), 0).text);
    }
}
