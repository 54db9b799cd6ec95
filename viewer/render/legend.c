/* The key to the picture: one line under the rows or, on a wide screen, a sidebar. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "common/quantity.h"
#include "viewer/analysis/ranking.h"
#include "viewer/render/frame.h"

enum { LONGEST_NAME = 24, CALLS_WIDTH = 7, SHARE_WIDTH = 7, MATRIX_MARGIN = 6, MATRIX_HEAD = 4 };

/* The legend line leaves out what is this many times smaller than the largest. */
enum { LEGEND_RANGE = 40 };

void draw_swatch(const struct frame *frame, struct pen *pen, int category)
{
    const struct swatch *swatch = &frame->swatches[category];
    enum slog2_topology topology = frame->trace->categories[category].topology;
    struct style plain = frame_style(frame, ROLE_PLAIN);
    if (topology == SLOG2_ARROW) {
        pen_text(pen, frame_style(frame, ROLE_MESSAGE), "•▼ ");
    } else if (topology == SLOG2_EVENT) {
        pen_text(pen, (struct style){swatch->color, COLOR_DEFAULT, 0}, " ◆ ");
    } else if (swatch->color == COLOR_DEFAULT) {
        pen_format(pen, frame_style(frame, ROLE_STRONG), " %c ", swatch->letter);
    } else {
        pen_format(
            pen, (struct style){color_ink_on(swatch->color, frame->look->colors), swatch->color, 0},
            "%c ", swatch->shares_color ? toupper((unsigned char)swatch->letter) : ' ');
        pen_glyph(pen, plain, ' ');
    }
}

/* Writes the entry if all of it fits. */
static bool add_entry(const struct frame *frame, struct pen *pen, int category,
                      struct quantity figure)
{
    const char *name = frame->trace->categories[category].name;
    int name_width = min_int(text_width(name), LONGEST_NAME);
    figure = estimate(frame->survey, figure);
    if (pen->x + 4 + name_width + text_width(figure.text) > pen->right)
        return false;
    draw_swatch(frame, pen, category);
    pen_left(pen, frame_style(frame, ROLE_PLAIN), name_width, name);
    pen_format(pen, frame_style(frame, ROLE_PLAIN), " %s  ", figure.text);
    return true;
}

static int commonest_event(const struct frame *frame)
{
    const struct category_totals *totals = frame->survey->totals;
    int commonest = NONE;
    for (int i = 0; i < frame->trace->category_count; i++)
        if (frame->trace->categories[i].topology == SLOG2_EVENT && !frame->view->hidden[i] &&
            totals[i].calls > (commonest == NONE ? 0 : totals[commonest].calls))
            commonest = i;
    return commonest;
}

void draw_legend_line(const struct frame *frame)
{
    const struct survey *survey = frame->survey;
    if (frame->layout->legend.height == 0 || !survey->done)
        return;
    struct pen pen = pen_in(frame->grid, frame->layout->legend, 0);
    struct ranking ranking = rank_categories(frame->trace, survey, BY_DRAWN);
    for (int i = 0; i < ranking.count; i++) {
        double drawn = survey->totals[ranking.categories[i]].drawn;
        double share = survey_share(survey, ranking.categories[i]);
        if (drawn <= survey->totals[ranking.categories[0]].drawn / LEGEND_RANGE ||
            !add_entry(frame, &pen, ranking.categories[i], percent_text(share, share < 0.0095)))
            break;
    }
    free(ranking.categories);
    int event = commonest_event(frame);
    if (event != NONE)
        add_entry(frame, &pen, event, count_text(survey->totals[event].calls));
    const char *key = "(capital: 3/4 up; _ brief)";
    if (frame->look->colors == COLORS_NONE && pen.x + text_width(key) <= pen.right)
        pen_text(&pen, frame_style(frame, ROLE_FAINT), key);
}

static void draw_sidebar_line(const struct frame *frame, struct pen pen, int category)
{
    const struct survey *survey = frame->survey;
    struct style style = frame_style(frame, frame->view->hidden[category] ? ROLE_RULE : ROLE_PLAIN);
    if (frame->view->hidden[category])
        pen_text(&pen, style, " x ");
    else
        draw_swatch(frame, &pen, category);
    pen_left(&pen, style, pen.right - pen.x - CALLS_WIDTH - SHARE_WIDTH,
             frame->trace->categories[category].name);
    pen_right(&pen, style, CALLS_WIDTH,
              estimate(survey, count_text(survey->totals[category].calls)).text);
    if (frame->trace->categories[category].topology == SLOG2_STATE)
        pen_right(&pen, style, SHARE_WIDTH,
                  estimate(survey, percent_text(survey_share(survey, category), 1)).text);
}

/* Returns how many lines it used. */
static int draw_sidebar_legend(const struct frame *frame, struct rect area)
{
    struct pen pen = pen_in(frame->grid, area, 0);
    pen_left(&pen, frame_style(frame, ROLE_STRONG), area.width - CALLS_WIDTH - SHARE_WIDTH,
             "Legend");
    pen_right(&pen, frame_style(frame, ROLE_FAINT), CALLS_WIDTH, "calls");
    pen_right(&pen, frame_style(frame, ROLE_FAINT), SHARE_WIDTH, "self");
    struct ranking ranking = rank_categories(frame->trace, frame->survey, BY_SELF);
    int line = 1;
    for (int i = 0; i < ranking.count && line < area.height; i++) {
        const struct category_totals *totals = &frame->survey->totals[ranking.categories[i]];
        if (totals->calls > 0 || totals->inclusive > 0)
            draw_sidebar_line(frame, pen_in(frame->grid, area, line++), ranking.categories[i]);
    }
    free(ranking.categories);
    return line;
}

static const int32_t rich_heat[] = {236, 24, 31, 73, 150, 228};
static const int32_t light_heat[] = {254, 152, 110, 68, 25, 17};
static const int32_t basic_heat[] = {COLOR_DEFAULT, 4, 6, 2, 3, 1};
enum { HEAT_LEVELS = COUNT_OF(rich_heat) - 1 };

static int heat_level(float count, float most)
{
    return count > 0 ? clamp_int((int)ceilf(HEAT_LEVELS * count / most), 1, HEAT_LEVELS) : 0;
}

static void draw_heat(const struct frame *frame, struct pen *pen, int upper, int lower)
{
    const struct look *look = frame->look;
    const int32_t *colors = look->colors < COLORS_256 ? basic_heat
                            : look->light             ? light_heat
                                                      : rich_heat;
    if (look->ascii || look->colors == COLORS_NONE)
        pen_glyph(pen, frame_style(frame, ROLE_PLAIN), (uint32_t) " .:=*#"[max_int(upper, lower)]);
    else if (upper == lower)
        pen_glyph(pen, (struct style){COLOR_DEFAULT, colors[upper], 0}, ' ');
    else if (colors[lower] == COLOR_DEFAULT)
        pen_glyph(pen, (struct style){colors[upper], COLOR_DEFAULT, 0}, U'▀');
    else
        pen_glyph(pen, (struct style){colors[lower], colors[upper], 0}, U'▄');
}

static const char *bin_label(const struct frame *frame, int bin)
{
    const struct survey *survey = frame->survey;
    int member = bin * survey->traffic.bin_size;
    return survey->plan.timelines->items[survey->plan.members[member]].label;
}

static void draw_matrix(const struct frame *frame, struct rect area)
{
    const struct traffic *traffic = &frame->survey->traffic;
    struct style faint = frame_style(frame, ROLE_FAINT);
    int bins = traffic->bin_count;
    float most = 0;
    for (int from = 0; from < bins; from++)
        for (int to = 0; to < bins; to++)
            most = fmaxf(most, traffic->matrix[from][to]);
    if (most == 0 || area.height < MATRIX_HEAD + (bins + 1) / 2)
        return;

    struct pen pen = pen_in(frame->grid, area, 0);
    pen_text(&pen, frame_style(frame, ROLE_STRONG), "Messages");
    pen_text(&pen, faint, "  sender ↓ receiver →");
    pen = pen_in(frame->grid, area, 1);
    for (int level = 0; level <= HEAT_LEVELS; level++)
        draw_heat(frame, &pen, level, level);
    pen_format(&pen, faint, " 0 to %s", estimate(frame->survey, count_text(most)).text);
    pen = pen_in(frame->grid, area, 2);
    for (int bin = 0; bin < bins; bin += 4)
        if (pen.x < area.x + MATRIX_MARGIN + bin) {
            pen.x = area.x + MATRIX_MARGIN + bin;
            pen_text(&pen, faint, bin_label(frame, bin));
        }
    for (int from = 0; from < bins; from += 2) {
        pen = pen_in(frame->grid, area, 3 + from / 2);
        pen_right(&pen, faint, MATRIX_MARGIN - 1, from % 4 == 0 ? bin_label(frame, from) : "");
        pen.x++;
        for (int to = 0; to < bins; to++)
            draw_heat(frame, &pen, heat_level(traffic->matrix[from][to], most),
                      heat_level(from + 1 < bins ? traffic->matrix[from + 1][to] : 0, most));
    }
}

void draw_sidebar(const struct frame *frame)
{
    struct rect area = frame->layout->sidebar;
    if (area.height == 0)
        return;
    grid_fill(frame->grid, (struct rect){area.x, area.y, 1, area.height}, U'│',
              frame_style(frame, ROLE_RULE));
    area = (struct rect){area.x + 2, area.y, area.width - 3, area.height};
    int used = draw_sidebar_legend(frame, area) + 1;
    draw_matrix(frame, (struct rect){area.x, area.y + used, area.width, area.height - used});
}
