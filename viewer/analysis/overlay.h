/* Stretches of time that an analysis marks, gathered into the cells of a survey's rows. */
#ifndef VIEWER_ANALYSIS_OVERLAY_H
#define VIEWER_ANALYSIS_OVERLAY_H

#include "viewer/analysis/analysis.h"
#include "viewer/analysis/routes.h"
#include "viewer/analysis/strip.h"

enum overlay_kind { OVERLAY_WAITS, OVERLAY_PATH, OVERLAY_KINDS };

enum overlay_state { OVERLAY_OFF, OVERLAY_PENDING, OVERLAY_STOPPED, OVERLAY_FAILED, OVERLAY_READY };

/* Off when zeroed. Each function takes the plan that it was started with, or one like it. */
struct overlay {
    enum overlay_state state;
    double progress; /* from 0 to 1, until it is ready */
    double seconds;  /* of all that it has gathered */
    struct route *routes;
    struct share *cells; /* by row and column; summed, not averaged, over a fold */
};

/* Leaves it empty and pending. */
void overlay_start(struct overlay *overlay, const struct survey_plan *plan);
void overlay_free(struct overlay *overlay);

void overlay_add(struct overlay *overlay, const struct survey_plan *plan, struct stretch stretch);

static inline struct share overlay_at(const struct overlay *overlay, const struct survey_plan *plan,
                                      int row, int column)
{
    return overlay->cells[row * plan->axis.columns + column];
}

#endif
