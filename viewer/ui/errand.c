#include "viewer/ui/errand.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

#define PROGRESS_INTERVAL 0.1
enum { MOST_REPEATS = 16 };

static void errand_free(struct errand *errand)
{
    if (!errand)
        return;
    hunt_free(&errand->hunt);
    finder_free(errand->plan.finder);
    free(errand);
}

void errand_drop(struct search *search)
{
    errand_free(search->errand);
    search->errand = NULL;
}

/* Returns whether it is done. A search for matches goes round the end of the run, once. */
static bool advance(struct errand *errand, double deadline)
{
    const struct errand_plan *plan = &errand->plan;
    while (hunt_run(&errand->hunt, deadline)) {
        if (errand->hunt.has_best || errand->has_wrapped || plan->kind != ERRAND_MATCH)
            return true;
        errand->has_wrapped = true;
        errand->hunt = hunt_start(errand->hunt.trace, plan->finder, plan->order,
                                  hit_before(plan->order == HUNT_LATER ? -HUGE_VAL : HUGE_VAL));
    }
    return false;
}

static void show_progress(struct session *session, const struct errand *errand)
{
    struct slog2_span run = session->trace->span;
    double origin = errand->plan.from.what.span.start;
    double before_wrap = errand->plan.order == HUNT_LATER ? run.end - origin : origin - run.start;
    double done =
        hunt_progress(&errand->hunt) + (errand->has_wrapped ? before_wrap / span_length(run) : 0);
    session_notice(session, "Searching… %s. Esc stops.",
                   percent_text(clamp_double(done, 0, 0.99), 0).text);
}

static void note_landing(struct session *session, const struct errand *errand)
{
    const struct view *view = &session->view;
    session->search.landing = (struct landing){.kind = errand->plan.kind,
                                               .hit = errand->hunt.best,
                                               .category = errand->plan.category,
                                               .ordinal = errand->plan.ordinal,
                                               .timeline = view_cursor_timeline(view),
                                               .time = view->cursor.time,
                                               .has_selection = view->has_selection,
                                               .selection = view->selection};
}

static void finish(struct session *session)
{
    struct errand *errand = session->search.errand;
    bool found = errand->hunt.has_best;
    session->search.errand = NULL;
    session->notice[0] = '\0';
    errand->plan.arrive(session, &errand->plan, found ? &errand->hunt.best : NULL);
    if (found)
        note_landing(session, errand);
    if (found && errand->has_wrapped)
        session_notice(session, errand->plan.order == HUNT_LATER
                                    ? "No later match: wrapped to the first."
                                    : "No earlier match: wrapped to the last.");
    for (int i = 0; found && i < errand->repeats; i++)
        errand->plan.key(session, errand->plan.argument);
    errand_free(errand);
}

void errand_start(struct session *session, struct errand_plan plan)
{
    errand_drop(&session->search);
    struct errand *errand = session->search.errand = must_allocate(1, sizeof *errand);
    errand->plan = plan;
    errand->hunt = hunt_start(session->trace, plan.finder, plan.order, plan.from);
    if (advance(errand, session->scene.patient ? HUGE_VAL : clock_seconds() + FRAME_BUDGET / 2))
        finish(session);
    else
        show_progress(session, errand);
}

bool errand_repeats(struct session *session, void (*key)(struct session *, int), int argument)
{
    struct errand *errand = session->search.errand;
    if (!errand || errand->plan.key != key || errand->plan.argument != argument)
        return false;
    errand->repeats = min_int(errand->repeats + 1, MOST_REPEATS);
    show_progress(session, errand);
    return true;
}

bool errand_work(struct session *session, double deadline)
{
    struct errand *errand = session->search.errand;
    if (advance(errand, deadline)) {
        /* The key that started it has long been recorded. */
        struct view before = view_copy(&session->view);
        finish(session);
        history_record(&session->history, before, &session->view);
        session_refresh(session);
        return true;
    }
    if (clock_seconds() < errand->show_progress_at)
        return false;
    errand->show_progress_at = clock_seconds() + PROGRESS_INTERVAL;
    show_progress(session, errand);
    return true;
}

const struct landing *landing_at_cursor(const struct session *session, enum errand_kind kind)
{
    const struct view *view = &session->view;
    const struct landing *landing = &session->search.landing;
    struct axis axis = scene_axis(&session->scene);
    if (landing->kind != kind || !view->cursor.shown ||
        landing->timeline != view_cursor_timeline(view))
        return NULL;
    /* Without a selection, the cursor may have settled on something else in its cell. */
    bool stays = landing->has_selection
                     ? view->has_selection && same_occurrence(&landing->selection, &view->selection)
                     : fabs(view->cursor.time - landing->time) < axis_step(&axis);
    return stays ? landing : NULL;
}
