/* Keeps what has been read from the file in step with the view, a slice of work at a time. */
#ifndef VIEWER_RENDER_SCENE_H
#define VIEWER_RENDER_SCENE_H

#include "viewer/analysis/refiner.h"
#include "viewer/render/layout.h"
#include "viewer/render/palette.h"
#include "viewer/render/rows.h"

enum scope { SCOPE_VIEW, SCOPE_WHOLE_RUN, SCOPE_RANGE, SCOPE_CELL, SCOPE_COUNT };

struct scene {
    const struct view *view;
    struct look look;
    struct swatch *swatches;
    struct layout layout;
    struct rows rows;
    struct row_hints hints;
    struct refiner refiners[SCOPE_COUNT];
    bool wanted[SCOPE_COUNT];
    FILE *profile; /* gets a line for each survey, if set */
};

/* The view must outlive the scene. A patient scene makes only the picture that it ends on. */
void scene_start(struct scene *scene, const struct view *view, struct look look, bool patient);
void scene_free(struct scene *scene);

/* Call after any change to the view or the screen. It reads nothing. */
void scene_update(struct scene *scene, const struct layout_request *request);

/* Works until the deadline or the end of one survey. Returns whether there is more to show. */
bool scene_work(struct scene *scene, double deadline);

bool scene_is_done(const struct scene *scene);

static inline const struct survey *scene_survey(struct scene *scene, enum scope scope)
{
    return refiner_best(&scene->refiners[scope]);
}

static inline struct axis scene_axis(const struct scene *scene)
{
    return axis_over(scene->view->time, scene->layout.cells.width);
}

/* The cursor's row among those that are drawn, or NONE. */
int scene_cursor_row(struct scene *scene);

/* NULL if the cursor is on no row that is drawn. */
const struct cell *scene_cursor_cell(struct scene *scene);

#endif
