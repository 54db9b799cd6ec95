/* Which of a plan's rows each timeline is drawn on. */
#ifndef VIEWER_ANALYSIS_ROUTES_H
#define VIEWER_ANALYSIS_ROUTES_H

#include "viewer/analysis/survey_plan.h"

/* Each index is NONE where the plan has no such thing. */
struct route {
    int member;
    int row, outlier_row;
    int first_part_row, last_part_row;
};

/* By timeline, for the caller to free. */
struct route *plan_routes(const struct survey_plan *plan);

/* The row under a timeline for one depth of its stack, or for one of its lines; or NONE. */
int route_depth_row(const struct route *route, const struct survey_plan *plan, int depth);
int route_line_row(const struct route *route, const struct survey_plan *plan, int line);

#endif
