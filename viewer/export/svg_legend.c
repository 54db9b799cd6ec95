/* The key to a picture's colours: the largest first, on as many lines as are allowed. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/ranking.h"
#include "viewer/export/svg_page.h"

enum { MOST_LINES = 4, SWATCH = 10, SWATCH_GAP = 5, ENTRY_GAP = 14, ROOM_FOR_THE_REST = 70 };
enum { LONGEST_NAME = 60 };

struct legend {
    const struct svg_page *page;
    struct output *out;
    double top, x;
    int line, left_out;
};

static void draw_swatch(const struct legend *legend, enum slog2_topology shape, int32_t rgb,
                        double y)
{
    struct output data = {0};
    if (shape == SLOG2_STATE) {
        svg_box(&data, legend->x, y - SWATCH / 2.0, SWATCH, SWATCH);
    } else {
        svg_point(&data, 'M', legend->x + 1, y);
        output_text(&data, shape == SLOG2_EVENT ? "l4-4 4 4-4 4z" : "v-.5h5v-2l5 2.5-5 2.5v-2h-5z");
    }
    svg_path(legend->out, &data, "%sfill=\"#%06x\"", shape == SLOG2_EVENT ? "class=\"e\" " : "",
             (unsigned)rgb);
}

static void add_entry(struct legend *legend, enum slog2_topology shape, int32_t rgb,
                      const char *name, const char *figure)
{
    char *text = must_format("%.*s%s %s", LONGEST_NAME, name,
                             strlen(name) > LONGEST_NAME ? "…" : "", figure);
    double width = SWATCH + SWATCH_GAP + svg_text_width(text, SVG_FONT);
    double edge = legend->page->width - SVG_MARGIN;
    if (legend->x + width > edge && legend->x > legend->page->left &&
        legend->line + 1 < MOST_LINES) {
        legend->line++;
        legend->x = legend->page->left;
    }
    bool fits = legend->line + 1 < MOST_LINES || legend->x + width + ROOM_FOR_THE_REST <= edge;
    double y = legend->top + (legend->line + 0.5) * SVG_LEGEND_LINE;
    if (!fits || legend->left_out > 0) {
        legend->left_out++;
    } else {
        if (legend->out) {
            draw_swatch(legend, shape, rgb, y);
            svg_text(legend->out, legend->x + SWATCH + SWATCH_GAP, y, "", text);
        }
        legend->x += width + ENTRY_GAP;
    }
    free(text);
}

static struct quantity share_text(const struct survey *survey, double seconds)
{
    double share = seconds / (span_length(survey->plan.axis.span) * survey->plan.member_count);
    return share < 0.001 ? (struct quantity){"<0.1%"} : percent_text(share, share < 0.0995);
}

static void add_categories(struct legend *legend, enum slog2_topology shape)
{
    const struct svg_page *page = legend->page;
    const struct survey *survey = page->survey;
    struct ranking ranking =
        rank_categories(page->trace, survey, shape == SLOG2_STATE ? BY_DRAWN : BY_CALLS);
    for (const int *i = ranking.categories; i < ranking.categories + ranking.count; i++) {
        const struct category *category = &page->trace->categories[*i];
        const struct category_totals *totals = &survey->totals[*i];
        if (category->topology != shape || page->view->hidden[*i])
            continue;
        if (shape == SLOG2_STATE && totals->drawn > 0)
            add_entry(legend, shape, page->inks[*i], category->name,
                      share_text(survey, totals->drawn).text);
        else if (shape == SLOG2_EVENT && totals->calls >= 0.5)
            add_entry(legend, shape, page->inks[*i], category->name, "");
    }
    free(ranking.categories);
}

static void add_classes(struct legend *legend)
{
    const struct svg_page *page = legend->page;
    double seconds[MOST_INKS] = {0};
    for (int i = 0; i < page->trace->category_count; i++)
        seconds[page->trace->categories[i].class] += page->survey->totals[i].drawn;
    for (int i = 0; i < MOST_INKS; i++)
        if (seconds[i] > 0)
            add_entry(legend, SLOG2_STATE, svg_ink(page, i), ink_name(COLORING_CLASS, i),
                      share_text(page->survey, seconds[i]).text);
}

static void add_durations(struct legend *legend)
{
    const struct survey *survey = legend->page->survey;
    for (int bin = 0; bin < DURATION_BINS; bin++) {
        char name[80];
        snprintf(name, sizeof name, "%s %s:", bin == 0 ? "under" : "from",
                 duration_text(survey->plan.durations.edges[max_int(bin - 1, 0)]).text);
        if (survey->by_duration[bin] > 0)
            add_entry(legend, SLOG2_STATE, svg_ink(legend->page, bin), name,
                      share_text(survey, survey->by_duration[bin]).text);
    }
}

static void add_messages(struct legend *legend)
{
    const struct traffic *traffic = &legend->page->survey->traffic;
    double backwards = 0;
    for (size_t i = 0; i < traffic->arrow_count; i++)
        backwards += message_runs_backwards(&traffic->arrows[i]);
    if (legend->page->messages != SVG_ARROWS || traffic->arrow_count == 0)
        return;
    char figure[96] = "";
    if (traffic->unlisted > 0)
        snprintf(figure, sizeof figure, "(%s more not drawn)", count_text(traffic->unlisted).text);
    add_entry(legend, SLOG2_ARROW, SVG_MESSAGE_RGB, "message", figure);
    if (backwards > 0)
        add_entry(legend, SLOG2_ARROW, SVG_BACKWARD_RGB, "received before it was sent", "");
}

double svg_legend(const struct svg_page *page, struct output *out, double top)
{
    const struct survey *survey = page->survey;
    struct legend legend = {page, out, top, page->left, 0, 0};
    if (page->view->picture.shows_path)
        add_entry(&legend, SLOG2_STATE, SVG_PATH_RGB, "critical path", "");
    if (page->view->picture.coloring == COLORING_WAITING) {
        add_entry(&legend, SLOG2_STATE, svg_ink(page, INK_WAITING),
                  ink_name(COLORING_WAITING, INK_WAITING),
                  share_text(survey, survey->overlays[OVERLAY_WAITS].seconds).text);
        add_entry(&legend, SLOG2_STATE, svg_ink(page, INK_IN_CALL),
                  ink_name(COLORING_WAITING, INK_IN_CALL), "");
    } else if (page->view->picture.coloring == COLORING_CLASS) {
        add_classes(&legend);
    } else if (survey->plan.by_duration) {
        add_durations(&legend);
    } else {
        add_categories(&legend, SLOG2_STATE);
    }
    add_messages(&legend);
    add_categories(&legend, SLOG2_EVENT);
    char rest[32];
    snprintf(rest, sizeof rest, "and %d more", legend.left_out);
    if (out && legend.left_out > 0)
        svg_text(out, legend.x, top + (legend.line + 0.5) * SVG_LEGEND_LINE, "class=\"f\"", rest);
    return (legend.line + 1) * SVG_LEGEND_LINE;
}
