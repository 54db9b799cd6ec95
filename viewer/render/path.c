/* The critical path: a line under each row that it runs on, or through the row if they touch. */
#include "viewer/render/frame.h"

/* Shares of a cell. A path that hops faster than the columns is dashed on the rows it visits. */
#define SOLID_FROM 0.5F
#define DASHED_FROM 0.125F

static uint32_t path_glyph(const struct look *look, bool below, bool solid)
{
    if (look->ascii)
        return solid ? '~' : '\'';
    if (!solid)
        return below ? U'╵' : U'╌';
    return below ? U'▔' : U'━';
}

bool is_path_glyph(const struct look *look, uint32_t code)
{
    return code == path_glyph(look, false, true) || code == path_glyph(look, false, false);
}

static float path_in(const struct frame *frame, int row, int column)
{
    const struct survey *survey = frame->survey;
    return overlay_at(&survey->overlays[OVERLAY_PATH], &survey->plan, row, column).amount;
}

/* However thinly the path is spread, each column shows it somewhere. */
static bool holds_most(const struct frame *frame, int row, int column)
{
    float own = path_in(frame, row, column);
    for (int other = 0; other < frame->survey->plan.row_count; other++)
        if (path_in(frame, other, column) > own)
            return false;
    return true;
}

static void draw_through(const struct frame *frame, int x, int y, uint32_t code)
{
    struct style style = frame_style(frame, ROLE_PATH);
    struct glyph *glyph = grid_at(frame->grid, x, y);
    draw_mark(frame, x, y, code, style);
    if (glyph && stands_out(style.ink, glyph->style.paper))
        glyph->style.ink = style.ink;
    /* Terminals with few colours show bold black as grey. */
    if (glyph && glyph->style.ink != style.ink)
        glyph->style.attributes &= ~(unsigned)BOLD;
}

void draw_path(const struct frame *frame, int row)
{
    const struct survey *survey = frame->survey;
    if (!survey->overlays[OVERLAY_PATH].cells || row_is_part(&survey->plan.rows[row]))
        return;
    struct rect area = frame->layout->cells;
    int y = row_top(&frame->spacing, row) + frame->spacing.bar;
    bool below = frame->spacing.pitch > frame->spacing.bar && y < area.y + area.height;
    for (int column = 0; column < frame->axis->columns; column++) {
        float amount = path_in(frame, row, column);
        if (amount <= 1e-4F || (amount < DASHED_FROM && !holds_most(frame, row, column)))
            continue;
        uint32_t code = path_glyph(frame->look, below, amount >= SOLID_FROM);
        if (below)
            grid_put(frame->grid, area.x + column, y, code, frame_style(frame, ROLE_PATH));
        else
            draw_through(frame, area.x + column, y - 1, code);
    }
}

void draw_path_swatch(const struct frame *frame, struct pen *pen)
{
    for (int i = 0; i < 2; i++)
        pen_glyph(pen, frame_style(frame, ROLE_PATH), path_glyph(frame->look, false, true));
    pen->x++;
}
