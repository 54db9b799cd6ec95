/* Who sends to whom in the view, as a heat map in the sidebar's spare lines. */
#include <math.h>

#include "viewer/render/frame.h"
#include "viewer/render/heat.h"

enum { MATRIX_MARGIN = 6, MATRIX_HEAD = 4 };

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
        draw_heat(frame->look, &pen, level, level);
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
            draw_heat(frame->look, &pen, heat_level(traffic->matrix[from][to], most),
                      heat_level(from + 1 < bins ? traffic->matrix[from + 1][to] : 0, most));
    }
}
