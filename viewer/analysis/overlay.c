#include "viewer/analysis/overlay.h"

#include <stdlib.h>

#include "common/memory.h"

void overlay_start(struct overlay *overlay, const struct survey_plan *plan)
{
    overlay_free(overlay);
    overlay->state = OVERLAY_PENDING;
    overlay->routes = plan_routes(plan);
    overlay->cells =
        must_allocate((size_t)plan->row_count * (size_t)plan->axis.columns, sizeof *overlay->cells);
}

void overlay_free(struct overlay *overlay)
{
    free(overlay->routes);
    free(overlay->cells);
    *overlay = (struct overlay){0};
}

static void add_to_row(struct overlay *overlay, const struct axis *axis, int row,
                       struct slog2_span span)
{
    if (row == NONE)
        return;
    double from = axis_position(axis, span.start);
    double to = axis_position(axis, span.end);
    int last = axis_column(axis, span.end);
    for (int column = axis_column(axis, span.start); column <= last; column++) {
        struct share *cell = &overlay->cells[row * axis->columns + column];
        double left = max_double(from - column, 0);
        double right = min_double(to - column, 1);
        cell->amount += (float)(right - left);
        cell->moment += (float)((right - left) * (left + right) / 2);
    }
}

void overlay_add(struct overlay *overlay, const struct survey_plan *plan, struct stretch stretch)
{
    const struct route *route = &overlay->routes[stretch.timeline];
    struct slog2_span seen = span_clip(stretch.span, plan->axis.span);
    if (route->member == NONE || span_length(seen) <= 0)
        return;
    overlay->seconds += span_length(seen);
    add_to_row(overlay, &plan->axis, route->row, seen);
    add_to_row(overlay, &plan->axis, route->outlier_row, seen);
    for (int row = route->first_part_row; row != NONE && row <= route->last_part_row; row++)
        add_to_row(overlay, &plan->axis, row, seen);
}
