/* Who sends to whom in the view, as a heat map in the sidebar's spare lines. */
#include <math.h>

#include "common/memory.h"
#include "viewer/render/frame.h"

enum { MATRIX_MARGIN = 6, MATRIX_HEAD = 4 };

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

void draw_sidebar_matrix(const struct frame *frame, struct rect area)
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
