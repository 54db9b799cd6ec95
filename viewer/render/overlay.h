/* Stretches of time that an analysis marks, gathered into the cells of the rows on the screen. */
#ifndef VIEWER_RENDER_OVERLAY_H
#define VIEWER_RENDER_OVERLAY_H

#include "viewer/analysis/analysis.h"
#include "viewer/analysis/survey_plan.h"

struct overlay {
    struct survey_plan plan; /* its rows and columns */
    int *rows_of;            /* two for each timeline: its row or fold, and its outlier's row */
    float *amounts;          /* by row and column: how much of the cell, summed over a fold */
    double seconds;          /* of all that it has gathered */
    enum { OVERLAY_OFF, OVERLAY_PENDING, OVERLAY_STOPPED, OVERLAY_READY } state;
    double progress; /* from 0 to 1, until it is ready */
};

/* Empties it, for the rows and columns of a plan. A zeroed overlay is off. */
void overlay_reset(struct overlay *overlay, const struct survey_plan *plan);
void overlay_free(struct overlay *overlay);

void overlay_add(struct overlay *overlay, struct stretch stretch);

/* Whether the two have the same cells. */
bool overlay_fits(const struct overlay *overlay, const struct survey_plan *plan);

static inline const float *overlay_row(const struct overlay *overlay, int row)
{
    return &overlay->amounts[(size_t)row * (size_t)overlay->plan.axis.columns];
}

#endif
