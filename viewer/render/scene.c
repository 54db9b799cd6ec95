#include "viewer/render/scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "viewer/analysis/aside.h"
#include "viewer/analysis/ranking.h"

/* One with this many times less self time than the largest has no say in the scale of durations. */
enum { MINOR_CATEGORY = 10 };

enum { QUICK_ROOT_BYTES = 2 << 20 };

static void take_hints(struct scene *scene, const struct survey *survey)
{
    free(scene->hints.depths);
    scene->hints = (struct row_hints){
        survey->plan.timelines,
        survey->balance.outliers,
        must_copy(survey->depths, (size_t)survey->plan.timelines->count, sizeof *survey->depths),
    };
}

static bool root_keeps_key_waiting(const struct scene *scene)
{
    return !scene->patient && slog2_header(scene->view->trace->file)->root.size > QUICK_ROOT_BYTES;
}

/* The root alone knows the rough size of each category, and which timelines stand out. A large one
 * is not read again for another map: the sizes stay, and the refiners soon tell the rest. */
static void survey_root(struct scene *scene)
{
    const struct view *view = scene->view;
    struct survey_plan plan =
        survey_plan_for_totals(view->trace, view->timelines, axis_over(view->trace->span, 1));
    struct survey *earlier = scene->root;
    scene->root = survey_start(view->trace, &plan, INFINITY);
    if (earlier && root_keeps_key_waiting(scene)) {
        survey_cut_short(scene->root);
        memcpy(scene->root->totals, earlier->totals,
               (size_t)plan.category_count * sizeof *earlier->totals);
    } else {
        survey_run(scene->root, INFINITY);
    }
    survey_release(earlier);
    survey_plan_free(&plan);
    take_hints(scene, scene->root);
}

void scene_start(struct scene *scene, const struct view *view, struct look look, bool patient)
{
    *scene = (struct scene){.view = view, .look = look, .patient = patient};
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        scene->refiners[scope] = (struct refiner){.trace = view->trace, .patient = patient};
    scene->refiners[SCOPE_PANEL].thorough = true;
    survey_root(scene);
    scene->swatches =
        must_allocate((size_t)view->trace->category_count + MOST_INKS, sizeof *scene->swatches);
    scene_set_look(scene, look);
}

void scene_set_look(struct scene *scene, struct look look)
{
    const struct trace *trace = scene->view->trace;
    scene->look = look;
    free(scene->own_swatches);
    scene->own_swatches = palette_choose(trace, scene->root, &look);
    palette_apply(scene->swatches, scene->own_swatches, trace->category_count, &scene->picture,
                  &look);
}

void scene_free(struct scene *scene)
{
    for (int scope = 0; scope < SCOPE_COUNT; scope++)
        refiner_free(&scene->refiners[scope]);
    survey_release(scene->root);
    free(scene->swatches);
    free(scene->own_swatches);
    picture_free(&scene->picture);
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

/* From the whole run, so that a colour means the same wherever the view goes. */
static struct duration_scale choose_durations(const struct scene *scene)
{
    const struct trace *trace = scene->view->trace;
    const struct category_totals *totals = scene->root->totals;
    double most = 0;
    for (int i = 0; i < trace->category_count; i++)
        most = max_double(most, totals[i].self);
    double longest = 0;
    for (int i = 0; i < trace->category_count; i++)
        if (totals[i].self > most / MINOR_CATEGORY)
            longest = max_double(longest, totals[i].self / max_double(totals[i].calls, 1));
    return duration_scale_around(longest);
}

static void plan_cells(const struct scene *scene, struct survey_plan *plan)
{
    const struct view *view = scene->view;
    const struct picture *picture = &view->picture;
    memcpy(plan->hidden, view->hidden, (size_t)plan->category_count * sizeof *plan->hidden);
    memcpy(plan->filter, picture->filter, sizeof plan->filter);
    if (picture->cells == CELLS_OUTER) {
        plan->depth = max_int(picture->depth, 1);
        plan->skips_envelopes = picture->depth == 0;
    }
    if (picture->cells == CELLS_RARE)
        plan->rarity = rank_rarity(view->trace, scene->root);
    plan->by_duration = picture->coloring == COLORING_DURATION;
    if (plan->by_duration)
        plan->durations = choose_durations(scene);
}

static struct survey_plan plan_for_view(struct scene *scene)
{
    const struct view *view = scene->view;
    struct row_set *rows = &scene->rows;
    rows_build(rows, view, &scene->hints, scene->layout.fold_height);
    rows_scroll_to_cursor(rows, view, scene->layout.cells.height);

    struct survey_plan plan = scene_plan(scene, view->time, 0, view->count);
    plan_cells(scene, &plan);
    free(plan.rows);
    plan.rows = must_copy(&rows->items[rows->scroll], (size_t)rows->visible, sizeof *plan.rows);
    plan.row_count = rows->visible;
    return plan;
}

static void follow_picture(struct scene *scene)
{
    struct trace *trace = scene->view->trace;
    const struct picture *picture = &scene->view->picture;
    for (int i = 0; i < trace->category_count; i++) {
        struct category_edit edit = picture_edit_of(picture, i);
        /* The same terms may now match other categories. */
        if (picture->filter[0] != '\0' &&
            strcmp(edit.name, picture_edit_of(&scene->picture, i).name) != 0)
            refiner_free(&scene->refiners[SCOPE_VIEW]);
        trace_rename(trace, i, edit.name);
    }
    picture_free(&scene->picture);
    scene->picture = picture_copy(picture);
    palette_apply(scene->swatches, scene->own_swatches, trace->category_count, picture,
                  &scene->look);
}

void scene_update(struct scene *scene, const struct layout_request *request)
{
    const struct view *view = scene->view;
    if (scene->hints.timelines != view->timelines)
        survey_root(scene);
    if (!pictures_equal(&scene->picture, &view->picture))
        follow_picture(scene);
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

bool scene_rows_are_final(const struct scene *scene)
{
    return !needs_work(scene, SCOPE_VIEW);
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

static bool work_on(struct scene *scene, int scope, double deadline)
{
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

/* With no key to look for, the whole run is surveyed beside a zoomed view. False if it was not. */
static bool work_side_by_side(struct scene *scene)
{
    struct refiner *whole_run = &scene->refiners[SCOPE_WHOLE_RUN];
    if (!needs_work(scene, SCOPE_VIEW) || !needs_work(scene, SCOPE_WHOLE_RUN) ||
        survey_plans_share_totals(&scene->refiners[SCOPE_VIEW].plan, &whole_run->plan))
        return false;
    struct aside *aside = aside_start(whole_run);
    if (!aside)
        return false;
    while (needs_work(scene, SCOPE_VIEW))
        work_on(scene, SCOPE_VIEW, INFINITY);
    aside_finish(aside);
    log_survey(scene, SCOPE_WHOLE_RUN, whole_run->latest);
    share_survey(scene, SCOPE_WHOLE_RUN);
    return true;
}

bool scene_work(struct scene *scene, double deadline)
{
    if (isinf(deadline) && work_side_by_side(scene))
        return true;
    int scope = most_urgent(scene);
    return scope != NONE && work_on(scene, scope, deadline);
}

const struct survey *scene_whole_run(const struct scene *scene)
{
    const struct survey *latest = scene->refiners[SCOPE_WHOLE_RUN].latest;
    return latest ? latest : scene->root;
}

int scene_drawn_cursor_row(struct scene *scene)
{
    const struct survey_plan *plan = &scene_survey(scene, SCOPE_VIEW)->plan;
    struct row wanted = scene_row_at_cursor(scene);
    for (int i = 0; i < plan->row_count; i++)
        if (memcmp(&plan->rows[i], &wanted, sizeof wanted) == 0)
            return i;
    return NONE;
}

const struct cell *scene_cursor_cell(struct scene *scene)
{
    const struct survey *survey = scene_survey(scene, SCOPE_VIEW);
    int row = scene_drawn_cursor_row(scene);
    int column = axis_column(&survey->plan.axis, scene->view->cursor.time);
    return row == NONE ? NULL : &survey->strips[row].cells[column];
}
