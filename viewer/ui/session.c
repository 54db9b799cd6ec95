#include "viewer/ui/session.h"

#include <stdarg.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/finding.h"
#include "viewer/ui/mouse.h"
#include "viewer/ui/panels/panel.h"

void session_start(struct session *session, struct view view, struct look look, bool patient)
{
    *session = (struct session){.trace = view.trace, .view = view};
    scene_start(&session->scene, &session->view, look, patient);
}

void session_free(struct session *session)
{
    exporting_free(&session->exporting);
    search_free(&session->search);
    overlays_free(&session->overlays);
    studies_free(&session->studies);
    prompt_free(&session->prompt);
    scene_free(&session->scene);
    history_clear(&session->history);
    inspection_free(&session->inspection);
    view_free(&session->view);
    view_free(&session->gesture.before);
    panels_free(&session->panels);
    free(session->hotspots);
}

void session_refresh(struct session *session)
{
    struct layout_request request = {session->width, session->height, panel_size(session),
                                     session->sidebar_flipped,
                                     session->scene.look.colors == COLORS_NONE};
    view_settle_selection(&session->view);
    if (attempt_is_done(session))
        attempt_stop(session);
    scene_update(&session->scene, &request);
    studies_next_round(&session->studies);
    session->panels.study = NULL;
    const struct panel *panel = panel_by_id(session->panels.open);
    if (panel && panel->count)
        panel->count(session);
    arranging_refresh(session);
    overlays_refresh(session);
    search_refresh(session);
}

void session_resize(struct session *session, int width, int height)
{
    session->width = width;
    session->height = height;
    session_refresh(session);
}

/* Moves of the cursor are too many to undo one by one. */
static bool is_undoable(enum action action)
{
    return action != ACTION_UNDO && action != ACTION_REDO &&
           (action < ACTION_LEFT || action > ACTION_UP);
}

void session_act(struct session *session, enum action action)
{
    struct view before = view_copy(&session->view);
    const struct binding *binding = binding_of(action);
    if (!panel_act(session, action))
        binding->run(session, binding->argument);
    if (is_undoable(action))
        history_record(&session->history, before, &session->view);
    else
        view_free(&before);
    session_refresh(session);
}

/* News from the background does not replace this before it has been seen. */
static void name_stray_key(struct session *session)
{
    if (session->stray_key && session->owes_frame)
        session_notice(session, "%c is not a key here. Press ? for help.", session->stray_key);
}

void session_handle(struct session *session, const struct input *input)
{
    session->owes_frame = true;
    session->stray_key = 0;
    if (input->kind != INPUT_RELEASE && input->kind != INPUT_DRAG)
        session->notice[0] = '\0';
    if (prompt_handle(session, input))
        return;
    if (input->kind != INPUT_KEY) {
        mouse_handle(session, input);
        return;
    }
    enum action action = action_of_key(input->key);
    session->gesture.wheel_zooming = false;
    if (action != ACTION_NONE)
        session_act(session, action);
    else if (input->key > ' ' && input->key <= '~')
        session->stray_key = input->key;
    name_stray_key(session);
}

static bool inspection_is_current(const struct session *session)
{
    return session->view.has_selection && !session->inspection.is_partial &&
           session->inspection.timelines == session->view.timelines &&
           same_occurrence(&session->inspection.subject, &session->view.selection);
}

const struct inspection *session_inspect(struct session *session)
{
    if (!session->view.has_selection)
        return NULL;
    if (!inspection_is_current(session)) {
        inspection_free(&session->inspection);
        inspect(&session->inspection, session->trace, session->view.timelines,
                &session->view.selection);
    }
    return &session->inspection;
}

static void pick(struct session *session)
{
    struct view *view = &session->view;
    const struct cell *cell = scene_cursor_cell(&session->scene);
    const struct occurrence *picked = cell ? cell_pick(cell) : NULL;
    view->message = 0;
    view->in_passing = false;
    view->has_selection = picked != NULL;
    if (!picked)
        return;
    view->selection = *picked;
    /* Zooming is about the cursor, which must be on the state for the state to stay in view. */
    struct slog2_span shared = span_clip(picked->span, scene_cursor_span(&session->scene));
    view->cursor.time = (shared.start + shared.end) / 2;
}

void session_point(struct session *session)
{
    session->view.cursor.shown = session->cursor_was_placed = true;
    struct view before = session->view;
    session->view.has_selection = false;
    session_refresh(session);
    double deadline = clock_seconds() + FRAME_BUDGET;
    while (!scene_rows_are_final(&session->scene) && clock_seconds() < deadline)
        scene_work(&session->scene, deadline);
    pick(session);
    if (before.has_selection && same_occurrence(&before.selection, &session->view.selection))
        session->view.message = before.message;
}

void session_show_cursor(struct session *session)
{
    if (!session->view.cursor.shown)
        session_point(session);
}

void session_point_in_passing(struct session *session)
{
    struct view *view = &session->view;
    struct view before = *view;
    session_point(session);
    bool stayed = before.has_selection && same_occurrence(&before.selection, &view->selection);
    view->in_passing = stayed ? before.in_passing : session->panels.open != PANEL_DETAIL;
}

static void wait_at_finding(struct session *session)
{
    struct view *view = &session->view;
    if (session->cursor_was_placed)
        return;
    const struct survey *whole_run = scene_whole_run(&session->scene);
    int place = view_place_of(view, top_finding(session->trace, whole_run).timeline);
    if (place >= view->first && place < view->first + view->count)
        view->cursor.place = place;
}

static bool needs_inspecting(const struct session *session)
{
    return session->view.has_selection &&
           (!inspection_is_current(session) || !session->inspection.knows_wait);
}

static bool view_is_done(const struct session *session)
{
    return scene_is_refined(&session->scene) && !needs_inspecting(session);
}

static bool inspect_selection(struct session *session, double deadline)
{
    patience_begin(session, deadline);
    session_inspect(session);
    inspect_wait(&session->inspection, session->trace);
    return patience_end(session);
}

static bool view_work(struct session *session, double deadline)
{
    if (needs_inspecting(session) && session->scene.refiners[SCOPE_VIEW].latest)
        return inspect_selection(session, deadline);
    return scene_work(&session->scene, deadline);
}

static bool counts_are_done(const struct session *session)
{
    return scene_is_done(&session->scene);
}

static bool analyses_are_done(const struct session *session)
{
    return !studies_running(&session->studies);
}

static bool analyses_work(struct session *session, double deadline)
{
    return studies_work(&session->studies, deadline);
}

/* The most urgent first. */
static const struct chore {
    bool (*is_done)(const struct session *session);
    bool (*work)(struct session *session, double deadline);
} chores[] = {
    {attempt_is_done, attempt_work},    {view_is_done, view_work},
    {analyses_are_done, analyses_work}, {arranging_is_done, arranging_work},
    {overlays_is_done, overlays_work},  {search_is_done, search_work},
    {counts_are_done, view_work},       {exporting_is_done, exporting_work},
};

static const struct chore *next_chore(const struct session *session)
{
    for (size_t i = 0; i < COUNT_OF(chores); i++)
        if (!chores[i].is_done(session))
            return &chores[i];
    return NULL;
}

bool session_is_done(const struct session *session)
{
    return !next_chore(session);
}

bool session_stop(struct session *session)
{
    if (attempt_stop(session) || search_stop(session) || exporting_stop(session) ||
        arranging_stop(session))
        return true;
    if (!studies_stop(&session->studies))
        return false;
    session_notice(session, "Stopped.");
    return true;
}

bool session_work(struct session *session, double deadline)
{
    bool progressed = false;
    /* A search that the user is waiting for does not queue behind an analysis. */
    if (session->search.errand)
        progressed = search_work(session, deadline);
    for (const struct chore *chore; (chore = next_chore(session));) {
        progressed |= chore->work(session, deadline);
        if (clock_seconds() >= deadline)
            break;
    }

    /* What was a preview under the cursor may have become a state. */
    if (progressed) {
        if (session->view.cursor.shown && !session->view.has_selection)
            pick(session);
        wait_at_finding(session);
        session_refresh(session);
    }
    name_stray_key(session);
    return progressed;
}

struct frame session_frame(struct session *session, struct grid *grid)
{
    struct frame frame = frame_of(
        &session->scene, inspection_is_current(session) ? &session->inspection : NULL, grid);
    frame.match_columns = search_match_columns(session);
    frame.refining = !scene_is_refined(&session->scene);
    return frame;
}

void session_notice(struct session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
}

void session_add_hotspot(struct session *session, struct hotspot hotspot)
{
    must_append(session->hotspots, session->hotspot_count, session->hotspot_room) = hotspot;
}
