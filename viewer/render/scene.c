#include "viewer/render/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static void take_hints(struct scene *scene, const struct survey *survey)
{
    free(scene->hints.depths);
    scene->hints = (struct row_hints){
        survey->plan.timelines,
        survey->balance.outliers,
        must_copy(survey->depths, (size_t)survey->plan.timelines->count, sizeof *survey->depths),
    };
}

/* The root alone knows the rough size of each category, and which timelines stand out. */
static void survey_root(struct scene *scene)
{
    const struct view *view = scene->view;
    struct survey_plan plan =
        survey_plan_for_totals(view->trace, view->timelines, axis_over(view->trace->span, 1));
    survey_release(scene->root);
    scene->root = survey_start(view->trace, &plan, INFINITY);
    survey_plan_free(&plan);
    survey_run(scene->root, INFINITY);
    take_hints(scene, scene->root);
}

void scene_start(struct scene *scene, const struct view *view, struct look look, bool patient)
{
    *scene = (struct scene){.view = view, .look = look};
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        scene->refiners[scope] = (struct refiner){.trace = view->trace, .patient = patient};
    scene->refiners[SCOPE_PANEL].thorough = true;
    survey_root(scene);
    scene->swatches = palette_choose(view->trace, scene->root, &look);
}

void scene_free(struct scene *scene)
{
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        refiner_free(&scene->refiners[scope]);
    survey_release(scene->root);
    free(scene->swatches);
    free(scene->rows.items);
    free(scene->hints.depths);
}

struct survey_plan scene_plan(const struct scene *scene, struct slog2_span time, int first,
                              int count)
{
    const struct view *view = scene->view;
    struct survey_plan plan = survey_plan_for_totals(view->trace, view->timelines,
                                                     axis_over(time, scene->layout.cells.width));
    plan.member_count = count;
    memcpy(plan.members, &view->order[view->first + first], (size_t)count * sizeof *plan.members);
    return plan;
}

static struct survey_plan plan_for_view(struct scene *scene)
{
    const struct view *view = scene->view;
    struct row_set *rows = &scene->rows;
    rows_build(rows, view, &scene->hints, scene->layout.fold_height);
    rows_scroll_to_cursor(rows, view, scene->layout.cells.height);

    struct survey_plan plan = scene_plan(scene, view->time, 0, view->count);
    memcpy(plan.hidden, view->hidden, (size_t)plan.category_count * sizeof *plan.hidden);
    free(plan.rows);
    plan.rows = must_copy(&rows->items[rows->scroll], (size_t)rows->visible, sizeof *plan.rows);
    plan.row_count = rows->visible;
    return plan;
}

void scene_update(struct scene *scene, const struct layout_request *request)
{
    const struct view *view = scene->view;
    if (scene->hints.timelines != view->timelines)
        survey_root(scene);
    scene->layout = layout_screen(request, view);
    int columns = scene->layout.cells.width;
    refiner_aim(&scene->refiners[SCOPE_VIEW], plan_for_view(scene));
    refiner_aim(&scene->refiners[SCOPE_WHOLE_RUN],
                survey_plan_for_totals(view->trace, view->timelines,
                                       axis_over(view->trace->span, columns)));
    scene->counts_for_panel = false;
}

/* Gives one scope's latest survey to the later scopes that are after the same totals. */
static void share_survey(struct scene *scene, int from)
{
    struct survey *survey = scene->refiners[from].latest;
    for (int scope = from + 1; survey && scope < SCOPE_COUNT; scope++)
        if (survey_plans_share_totals(&scene->refiners[scope].plan, &survey->plan))
            refiner_adopt(&scene->refiners[scope], survey);
}

void scene_count(struct scene *scene, struct survey_plan plan)
{
    scene->counts_for_panel = true;
    refiner_aim(&scene->refiners[SCOPE_PANEL], plan);
    share_survey(scene, SCOPE_VIEW);
    share_survey(scene, SCOPE_WHOLE_RUN);
}

static bool needs_work(const struct scene *scene, int scope)
{
    return (scope != SCOPE_PANEL || scene->counts_for_panel) &&
           !refiner_is_done(&scene->refiners[scope]);
}

/* Each scope gets a rough picture before any gets a fine one. */
static int most_urgent(const struct scene *scene)
{
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        if (needs_work(scene, scope) && !scene->refiners[scope].latest)
            return scope;
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        if (needs_work(scene, scope))
            return scope;
    return NONE;
}

bool scene_is_done(const struct scene *scene)
{
    return most_urgent(scene) == NONE;
}

bool scene_is_refined(const struct scene *scene)
{
    return !needs_work(scene, SCOPE_VIEW) && !needs_work(scene, SCOPE_WHOLE_RUN);
}

static void log_survey(const struct scene *scene, int scope, const struct survey *survey)
{
    static const char *const names[SCOPE_COUNT] = {"view", "whole-run", "panel"};
    if (scene->profile)
        fprintf(scene->profile,
                "survey scope=%s resolution_s=%.3g nodes=%ld bytes=%lld drawables=%ld previews=%ld "
                "ms=%.2f\n",
                names[scope], survey->resolution, survey->cost.nodes, (long long)survey->cost.bytes,
                survey->cost.drawables, survey->cost.previews, 1e3 * survey->cost.seconds);
}

bool scene_work(struct scene *scene, double deadline)
{
    int scope = most_urgent(scene);
    if (scope == NONE)
        return false;
    struct refiner *refiner = &scene->refiners[scope];
    if (!refiner_work(refiner, deadline))
        return false;
    log_survey(scene, scope, refiner->latest);
    share_survey(scene, scope);
    if (scope == SCOPE_VIEW) {
        take_hints(scene, refiner->latest);
        refiner_amend(refiner, plan_for_view(scene));
    }
    return true;
}

const struct survey *scene_whole_run(const struct scene *scene)
{
    const struct survey *latest = scene->refiners[SCOPE_WHOLE_RUN].latest;
    return latest ? latest : scene->root;
}

int scene_cursor_row(struct scene *scene)
{
    const struct survey_plan *plan = &scene_survey(scene, SCOPE_VIEW)->plan;
    const struct row *wanted = &scene->rows.items[rows_cursor_row(&scene->rows, scene->view)];
    for (int i = 0; i < plan->row_count; i++)
        if (memcmp(&plan->rows[i], wanted, sizeof *wanted) == 0)
            return i;
    return NONE;
}

const struct cell *scene_cursor_cell(struct scene *scene)
{
    const struct survey *survey = scene_survey(scene, SCOPE_VIEW);
    int row = scene_cursor_row(scene);
    int column = axis_column(&survey->plan.axis, scene->view->cursor.time);
    return row == NONE ? NULL : &survey->strips[row].cells[column];
}
