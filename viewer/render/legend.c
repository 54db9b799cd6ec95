/* The key to the picture: one line under the rows or, on a wide screen, a sidebar. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "common/quantity.h"
#include "viewer/analysis/ranking.h"
#include "viewer/render/inks.h"

enum { LONGEST_NAME = 24, CALLS_WIDTH = 7, SHARE_WIDTH = 7 };

/* The legend line leaves out what is this many times smaller than the largest. */
enum { LEGEND_RANGE = 40 };

static void draw_ink(const struct frame *frame, struct pen *pen, int ink)
{
    const struct swatch *swatch = &frame->swatches[ink];
    if (swatch->color == COLOR_DEFAULT) {
        pen_format(pen, frame_style(frame, ROLE_STRONG), " %c ", swatch->letter);
        return;
    }
    pen_format(pen,
               (struct style){color_ink_on(swatch->color, frame->look->colors), swatch->color, 0},
               "%c ", swatch->shares_color ? toupper((unsigned char)swatch->letter) : ' ');
    pen_glyph(pen, frame_style(frame, ROLE_PLAIN), ' ');
}

void draw_swatch(const struct frame *frame, struct pen *pen, int category)
{
    enum slog2_topology topology = frame->trace->categories[category].topology;
    if (topology == SLOG2_ARROW)
        pen_text(pen, message_style(frame, category), "•▼ ");
    else if (topology == SLOG2_EVENT)
        pen_text(pen, (struct style){frame->swatches[category].color, COLOR_DEFAULT, 0}, " ◆ ");
    else
        draw_ink(frame, pen, category);
}

static bool is_by_category(const struct frame *frame)
{
    return frame->view->picture.coloring == COLORING_CATEGORY;
}

static bool shows_path(const struct frame *frame)
{
    return frame->survey->overlays[OVERLAY_PATH].state == OVERLAY_READY;
}

/* Where cells are not self time, neither are the figures that explain them. */
static bool gives_drawn_time(const struct frame *frame)
{
    const struct picture *picture = &frame->view->picture;
    return picture->cells == CELLS_OUTER || picture->filter[0] != '\0';
}

static double share_of(const struct frame *frame, int category)
{
    const struct survey *survey = frame->survey;
    double all = span_length(survey->plan.axis.span) * survey->plan.member_count;
    return gives_drawn_time(frame) ? survey->totals[category].drawn / all
                                   : survey_share(survey, category);
}

static struct quantity share_text(const struct frame *frame, double share, int decimals)
{
    return isnan(share) ? (struct quantity){"…"}
                        : estimate(frame->survey, percent_text(share, decimals));
}

/* Writes the entry of a category or an ink if all of it fits. */
static bool add_entry(const struct frame *frame, struct pen *pen, int ink, const char *name,
                      struct quantity figure)
{
    int name_width = min_int(text_width(name), LONGEST_NAME);
    if (pen->x + 4 + name_width + text_width(figure.text) > pen->right)
        return false;
    (ink < frame->trace->category_count ? draw_swatch : draw_ink)(frame, pen, ink);
    pen_left(pen, frame_style(frame, ROLE_PLAIN), name_width, name);
    pen_format(pen, frame_style(frame, ROLE_PLAIN), "%s%s  ", figure.text[0] ? " " : "",
               figure.text);
    return true;
}

static void add_categories(const struct frame *frame, struct pen *pen)
{
    const struct category_totals *totals = frame->survey->totals;
    bool rare_first = frame->view->picture.cells == CELLS_RARE;
    struct ranking ranking =
        rank_categories(frame->trace, frame->survey, rare_first ? BY_CALLS : BY_DRAWN);
    for (int i = 0; i < ranking.count; i++) {
        int category = ranking.categories[rare_first ? ranking.count - 1 - i : i];
        double share = share_of(frame, category);
        double least = rare_first ? 0 : totals[ranking.categories[0]].drawn / LEGEND_RANGE;
        struct quantity figure = rare_first
                                     ? estimate(frame->survey, count_text(totals[category].calls))
                                     : share_text(frame, share, share < 0.0095);
        if (totals[category].drawn > least &&
            !add_entry(frame, pen, category, frame->trace->categories[category].name, figure))
            break;
    }
    free(ranking.categories);
}

/* Every colour must be explained, so the figures go if there is no room for them. */
static void add_inks(const struct frame *frame, struct pen *pen)
{
    struct ink_entry entries[MOST_INKS];
    struct quantity figures[MOST_INKS];
    int count = list_inks(frame, entries);
    int width = 0;
    for (int i = 0; i < count; i++) {
        figures[i] = share_text(frame, entries[i].share, entries[i].share < 0.0095);
        width += 6 + text_width(entries[i].name) + text_width(figures[i].text);
    }
    bool has_room = pen->x + width - 2 <= pen->right;
    for (int i = 0; i < count; i++) {
        add_entry(frame, pen, entries[i].ink, entries[i].name,
                  has_room ? figures[i] : (struct quantity){""});
        pen->x -= !has_room;
    }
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
    if (shows_path(frame)) {
        draw_path_swatch(frame, &pen);
        pen_text(&pen, frame_style(frame, ROLE_PLAIN), "path  ");
    }
    (is_by_category(frame) ? add_categories : add_inks)(frame, &pen);
    int event = commonest_event(frame);
    if (event != NONE && frame->view->picture.filter[0] == '\0')
        add_entry(frame, &pen, event, frame->trace->categories[event].name,
                  estimate(survey, count_text(survey->totals[event].calls)));
    const char *key = "(capital: 3/4 up; _ brief)";
    if (frame->look->colors == COLORS_NONE && pen.x + text_width(key) <= pen.right)
        pen_text(&pen, frame_style(frame, ROLE_FAINT), key);
}

static void draw_sidebar_line(const struct frame *frame, struct pen pen, int category)
{
    const struct survey *survey = frame->survey;
    bool is_state = frame->trace->categories[category].topology == SLOG2_STATE;
    bool hidden = frame->view->hidden[category];
    bool unseen = is_state && gives_drawn_time(frame) && survey->totals[category].drawn == 0;
    struct style style = frame_style(frame, hidden || unseen ? ROLE_RULE : ROLE_PLAIN);
    if (hidden)
        pen_text(&pen, style, " x ");
    else if (unseen || (is_state && !is_by_category(frame)))
        pen_text(&pen, style, "   ");
    else
        draw_swatch(frame, &pen, category);
    pen_left(&pen, style, pen.right - pen.x - CALLS_WIDTH - SHARE_WIDTH,
             frame->trace->categories[category].name);
    pen_right(&pen, style, CALLS_WIDTH,
              estimate(survey, count_text(survey->totals[category].calls)).text);
    if (is_state && !unseen)
        pen_right(&pen, style, SHARE_WIDTH, share_text(frame, share_of(frame, category), 1).text);
}

/* Each of these moves the top of the area past the lines that it uses. */

static struct pen take_line(const struct frame *frame, struct rect *area)
{
    struct pen pen = pen_in(frame->grid, *area, 0);
    area->y++;
    area->height--;
    return pen;
}

static void draw_sidebar_inks(const struct frame *frame, struct rect *area)
{
    struct ink_entry entries[MOST_INKS];
    int count = list_inks(frame, entries);
    struct pen pen = take_line(frame, area);
    pen_format(&pen, frame_style(frame, ROLE_STRONG), "By %s",
               coloring_names[frame->view->picture.coloring]);
    for (int i = 0; i < count && area->height > 0; i++) {
        pen = take_line(frame, area);
        draw_ink(frame, &pen, entries[i].ink);
        pen_text(&pen, frame_style(frame, ROLE_PLAIN), entries[i].name);
        pen_right(&pen, frame_style(frame, ROLE_PLAIN), pen.right - pen.x,
                  share_text(frame, entries[i].share, 1).text);
    }
    take_line(frame, area);
}

static void draw_sidebar_legend(const struct frame *frame, struct rect *area)
{
    struct pen pen = take_line(frame, area);
    pen_left(&pen, frame_style(frame, ROLE_STRONG), area->width - CALLS_WIDTH - SHARE_WIDTH,
             is_by_category(frame) ? "Legend" : "Categories");
    pen_right(&pen, frame_style(frame, ROLE_FAINT), CALLS_WIDTH, "calls");
    pen_right(&pen, frame_style(frame, ROLE_FAINT), SHARE_WIDTH,
              gives_drawn_time(frame) ? "shown" : "self");
    struct ranking ranking =
        rank_categories(frame->trace, frame->survey, gives_drawn_time(frame) ? BY_DRAWN : BY_SELF);
    for (int i = 0; i < ranking.count && area->height > shows_path(frame); i++) {
        const struct category_totals *totals = &frame->survey->totals[ranking.categories[i]];
        if (totals->calls > 0 || totals->inclusive > 0)
            draw_sidebar_line(frame, take_line(frame, area), ranking.categories[i]);
    }
    free(ranking.categories);
    if (shows_path(frame) && area->height > 0) {
        pen = take_line(frame, area);
        draw_path_swatch(frame, &pen);
        pen_text(&pen, frame_style(frame, ROLE_PLAIN), "critical path");
    }
    take_line(frame, area);
}

void draw_sidebar(const struct frame *frame)
{
    struct rect area = frame->layout->sidebar;
    if (area.height == 0)
        return;
    grid_fill(frame->grid, (struct rect){area.x, area.y, 1, area.height}, U'│',
              frame_style(frame, ROLE_RULE));
    area = (struct rect){area.x + 2, area.y, area.width - 3, area.height};
    if (!is_by_category(frame))
        draw_sidebar_inks(frame, &area);
    if (area.height > 1)
        draw_sidebar_legend(frame, &area);
    draw_sidebar_matrix(frame, area);
}
