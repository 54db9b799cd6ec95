#include "viewer/analysis/routes.h"

#include "common/memory.h"

struct route *plan_routes(const struct survey_plan *plan)
{
    struct route *routes = must_allocate((size_t)plan->timelines->count, sizeof *routes);
    for (int i = 0; i < plan->timelines->count; i++)
        routes[i] = (struct route){NONE, NONE, NONE, NONE, NONE};
    for (int i = 0; i < plan->member_count; i++)
        routes[plan->members[i]].member = i;
    for (int i = 0; i < plan->row_count; i++) {
        const struct row *row = &plan->rows[i];
        for (int member = row->first; member < row->first + row->count; member++) {
            struct route *route = &routes[plan->members[member]];
            if (row_is_part(row) && route->first_part_row == NONE)
                route->first_part_row = i;
            *(row_is_part(row)           ? &route->last_part_row
              : row->kind == ROW_OUTLIER ? &route->outlier_row
                                         : &route->row) = i;
        }
    }
    return routes;
}

int route_depth_row(const struct route *route, const struct survey_plan *plan, int depth)
{
    if (route->first_part_row == NONE || plan->rows[route->first_part_row].kind != ROW_DEPTH)
        return NONE;
    int row = route->first_part_row + depth - plan->rows[route->first_part_row].part;
    return row >= route->first_part_row && row <= route->last_part_row ? row : NONE;
}

int route_line_row(const struct route *route, const struct survey_plan *plan, int line)
{
    if (route->first_part_row == NONE)
        return NONE;
    const struct timelines *timelines = plan->timelines;
    const int *lines = &timelines->lines[timelines->items[plan->members[route->member]].first_line];
    for (int row = route->first_part_row; row <= route->last_part_row; row++)
        if (plan->rows[row].kind == ROW_LINE && lines[plan->rows[row].part] == line)
            return row;
    return NONE;
}
