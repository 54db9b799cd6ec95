/* Keeps what has been read from the file in step with the view, a slice of work at a time. */
#ifndef VIEWER_RENDER_SCENE_H
#define VIEWER_RENDER_SCENE_H

#include "viewer/analysis/refiner.h"
#include "viewer/render/layout.h"
#include "viewer/render/palette.h"
#include "viewer/render/rows.h"

enum scope { SCOPE_VIEW, SCOPE_WHOLE_RUN, SCOPE_PANEL, SCOPE_COUNT };

struct scene {
    const struct view *view;
    struct look look;
    struct swatch *swatches; /* by category and then by ink, as `picture` has them */
    struct swatch *own_swatches;
    struct picture picture; /* that the swatches and the trace's names are in step with */
    struct layout layout;
    struct row_set rows;
    struct row_hints hints;
    struct survey *root; /* of the root alone: a first account of the whole run */
    struct refiner refiners[SCOPE_COUNT];
    bool patient, counts_for_panel;
    FILE *profile; /* gets a line for each survey, if set */
};

/* The view must outlive the scene. A patient scene makes only the picture that it ends on. */
void scene_start(struct scene *scene, const struct view *view, struct look look, bool patient);
void scene_free(struct scene *scene);

/* Chooses the colours anew. Follow it with scene_update. */
void scene_set_look(struct scene *scene, struct look look);

/* Call after any change to the view or the screen. It reads nothing. */
void scene_update(struct scene *scene, const struct layout_request *request);

/* Takes over a plan for the open panel's figures, which are then counted until they are exact.
 * Holds until the next scene_update. */
void scene_count(struct scene *scene, struct survey_plan plan);

/* For the totals of `count` members of the view's window, from the `first` on. */
struct survey_plan scene_plan(const struct scene *scene, struct slog2_span time, int first,
                              int count);

/* Works until the deadline or the end of one survey. Returns whether there is more to show. */
bool scene_work(struct scene *scene, double deadline);

bool scene_is_done(const struct scene *scene);

/* Whether the rows are final, even if the minimap is not. */
bool scene_rows_are_final(const struct scene *scene);

/* Whether the picture is final, even if a panel's figures are not. */
bool scene_is_refined(const struct scene *scene);

static inline const struct survey *scene_survey(struct scene *scene, enum scope scope)
{
    return refiner_best(&scene->refiners[scope]);
}

static inline struct axis scene_axis(const struct scene *scene)
{
    return axis_over(scene->view->time, scene->layout.cells.width);
}

/* The time of the cursor's column. */
static inline struct slog2_span scene_cursor_span(const struct scene *scene)
{
    struct axis axis = scene_axis(scene);
    return axis_column_span(&axis, axis_column(&axis, scene->view->cursor.time));
}

/* The cursor's row, whether or not it is drawn yet. */
static inline struct row scene_row_at_cursor(const struct scene *scene)
{
    return scene->rows.items[rows_cursor_row(&scene->rows, scene->view)];
}

/* The best account of the whole run so far; always a finished one. */
const struct survey *scene_whole_run(const struct scene *scene);

/* The index of the cursor's row among those that are drawn, or NONE. */
int scene_drawn_cursor_row(struct scene *scene);

/* NULL if the cursor is on no row that is drawn. */
const struct cell *scene_cursor_cell(struct scene *scene);

#endif
