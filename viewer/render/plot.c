#include "viewer/render/plot.h"

#include <math.h>
#include <string.h>

enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, BRAILLE = 0x2800 };

size_t plot_cell_count(const struct plot *plot)
{
    return (size_t)plot->area.width * (size_t)plot->area.height;
}

void plot_erase(struct plot *plot)
{
    memset(plot->cells, 0, plot_cell_count(plot) * sizeof *plot->cells);
    plot->touched_between_rows = 0;
}

static uint32_t stroke_for(struct point from, struct point to)
{
    double across = fabs(to.x - from.x);
    double down = fabs(to.y - from.y);
    if (across < down / 2)
        return U'│';
    if (across > 3 * down)
        return U'─';
    return (to.x > from.x) == (to.y > from.y) ? U'╲' : U'╱';
}

static void plot_dot(struct plot *plot, struct point at, uint32_t stroke, enum emphasis emphasis)
{
    static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    if (at.x < 0 || at.x >= plot->area.width || at.y < 0 || at.y >= plot->area.height)
        return;
    int x = (int)(at.x * DOTS_ACROSS);
    int y = (int)(at.y * DOTS_DOWN);
    struct plot_cell *cell = &plot->cells[y / DOTS_DOWN * plot->area.width + x / DOTS_ACROSS];
    const struct row_spacing *spacing = &plot->frame->spacing;
    plot->touched_between_rows += cell->dots == 0 && y / DOTS_DOWN % spacing->pitch >= spacing->bar;
    cell->dots |= bits[y % DOTS_DOWN][x % DOTS_ACROSS];
    if (emphasis >= cell->emphasis) {
        cell->emphasis = (uint8_t)emphasis;
        cell->stroke = stroke;
        cell->category = plot->category;
    }
}

/* Cuts a line at the sides of the area. Its ends may be millions of columns away. */
static void clip_line(const struct plot *plot, struct point *from, struct point *to)
{
    struct point start = *from;
    double slope = to->x != from->x ? (to->y - from->y) / (to->x - from->x) : 0;
    struct point *ends[] = {from, to};
    for (size_t i = 0; i < 2; i++) {
        double x = clamp_double(ends[i]->x, -1, plot->area.width + 1);
        if (x != ends[i]->x)
            *ends[i] = (struct point){
                x, clamp_double(start.y + slope * (x - start.x), -1, plot->area.height + 1)};
    }
}

/* A shallow line in box characters, which needs corners to read as one. */
static void plot_stairs(struct plot *plot, struct point left, struct point right,
                        enum emphasis emphasis)
{
    int columns = (int)floor(right.x) - (int)floor(left.x) + 1;
    double rise = (right.y - left.y) / columns;
    for (int i = 0; i < columns; i++) {
        struct point here = {floor(left.x) + i, floor(left.y + rise * (i + 0.5))};
        double next = i + 1 < columns ? floor(left.y + rise * (i + 1.5)) : here.y;
        plot_dot(plot, here, next == here.y ? U'─' : next > here.y ? U'┐' : U'┘', emphasis);
        if (next != here.y)
            plot_dot(plot, (struct point){here.x, next}, next > here.y ? U'└' : U'┌', emphasis);
    }
}

static bool has_braille(const struct frame *frame)
{
    return !frame->look->ascii && !frame->look->box_lines;
}

void plot_line(struct plot *plot, struct point from, struct point to, enum emphasis emphasis)
{
    uint32_t stroke = stroke_for(from, to);
    clip_line(plot, &from, &to);
    if (stroke == U'─' && !has_braille(plot->frame)) {
        plot_stairs(plot, from.x < to.x ? from : to, from.x < to.x ? to : from, emphasis);
        return;
    }
    int steps =
        1 + (int)max_double(DOTS_ACROSS * fabs(to.x - from.x), DOTS_DOWN * fabs(to.y - from.y));
    for (int step = 0; step < steps; step++) {
        double along = (step + 0.5) / steps;
        plot_dot(plot,
                 (struct point){from.x + along * (to.x - from.x), from.y + along * (to.y - from.y)},
                 stroke, emphasis);
    }
}

uint32_t plot_character(const struct plot *plot, const struct plot_cell *cell)
{
    return has_braille(plot->frame) ? (uint32_t)BRAILLE + cell->dots : cell->stroke;
}
