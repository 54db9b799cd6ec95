#include "viewer/ui/overlays.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/ui/session.h"

enum { STRETCHES_BETWEEN_CLOCK_READS = 1024 };

static void stop_feed(struct overlay_feed *feed, int kind)
{
    if (feed->survey)
        overlay_free(&feed->survey->overlays[kind]);
    survey_release(feed->survey);
    free(feed->members);
    *feed = (struct overlay_feed){0};
}

void overlays_free(struct overlays *overlays)
{
    for (int kind = 0; kind < OVERLAY_KINDS; kind++)
        stop_feed(&overlays->feeds[kind], kind);
}

static void start_feed(struct overlay_feed *feed, int kind, struct survey *survey,
                       const struct question *question)
{
    stop_feed(feed, kind);
    feed->survey = survey_retain(survey);
    feed->members =
        must_copy(question->members, (size_t)question->timelines->count, sizeof *feed->members);
    feed->question = *question;
    feed->question.members = feed->members;
    overlay_start(&survey->overlays[kind], &survey->plan);
}

/* A finer survey of the same cells takes over what has been gathered. */
static void move_feed(struct overlay_feed *feed, int kind, struct survey *survey)
{
    survey->overlays[kind] = feed->survey->overlays[kind];
    feed->survey->overlays[kind] = (struct overlay){0};
    survey_release(feed->survey);
    feed->survey = survey_retain(survey);
}

static void note_progress(struct overlay *overlay, const struct kept_study *source)
{
    if (overlay->state == OVERLAY_READY)
        return;
    overlay->progress = source->study->progress;
    overlay->state = source->study->answer.failure.text[0] != '\0' ? OVERLAY_FAILED
                     : source->stopped                             ? OVERLAY_STOPPED
                                                                   : OVERLAY_PENDING;
}

static void want(struct session *session, int kind, const struct analysis *analysis,
                 struct question question)
{
    struct overlay_feed *feed = &session->overlays.feeds[kind];
    struct survey *survey = refiner_best(&session->scene.refiners[SCOPE_VIEW]);
    const struct kept_study *source = studies_want(&session->studies, analysis, &question);
    if (!feed->survey || !study_answers(source->study, analysis, &feed->question) ||
        !survey_plans_share_cells(&feed->survey->plan, &survey->plan))
        start_feed(feed, kind, survey, &source->study->question);
    else if (feed->survey != survey)
        move_feed(feed, kind, survey);
    feed->source = source;
    note_progress(&survey->overlays[kind], source);
}

static struct question question_over(const struct session *session, struct slog2_span range)
{
    return (struct question){session->trace, session->view.timelines, range, .category = NONE};
}

/* Waits are found on whole calls, so those of a wider range do as well, and are there at once. */
static struct question question_for_waits(const struct session *session)
{
    for (int i = 0; i < KEPT_STUDIES; i++) {
        const struct study *study = session->studies.kept[i].study;
        if (!study || !study_is_done(study) ||
            !span_covers(study->question.range, session->view.time))
            continue;
        struct question question = question_over(session, study->question.range);
        if (study_answers(study, &waits_analysis, &question))
            return question;
    }
    return question_over(session, session->view.time);
}

void overlays_refresh(struct session *session)
{
    const struct picture *picture = &session->view.picture;
    struct overlay_feed *feeds = session->overlays.feeds;
    if (picture->coloring == COLORING_WAITING)
        want(session, OVERLAY_WAITS, &waits_analysis, question_for_waits(session));
    else
        stop_feed(&feeds[OVERLAY_WAITS], OVERLAY_WAITS);

    if (session->panels.open == PANEL_PATH)
        want(session, OVERLAY_PATH, &path_analysis, session_question(session));
    else if (picture->shows_path)
        want(session, OVERLAY_PATH, &path_analysis, question_over(session, session->trace->span));
    else
        stop_feed(&feeds[OVERLAY_PATH], OVERLAY_PATH);
}

static bool has_work(const struct overlay_feed *feed, int kind)
{
    return feed->survey && feed->survey->overlays[kind].state == OVERLAY_PENDING &&
           study_is_done(feed->source->study);
}

/* Returns whether it came to the end. */
static bool gather(struct overlay_feed *feed, struct overlay *overlay, double deadline)
{
    const struct study *study = feed->source->study;
    const struct survey_plan *plan = &feed->survey->plan;
    struct stretch stretch;
    note_progress(overlay, feed->source);
    if (overlay->state == OVERLAY_FAILED)
        return true;
    for (unsigned count = 1;
         study->analysis->next_stretch(study->work, plan->axis.span, &feed->position, &stretch);
         count++) {
        overlay_add(overlay, plan, stretch);
        if (count % STRETCHES_BETWEEN_CLOCK_READS == 0 && clock_seconds() > deadline)
            return false;
    }
    overlay->state = OVERLAY_READY;
    return true;
}

bool overlays_work(struct session *session, double deadline)
{
    bool progressed = false;
    for (int kind = 0; kind < OVERLAY_KINDS; kind++) {
        struct overlay_feed *feed = &session->overlays.feeds[kind];
        if (has_work(feed, kind))
            progressed |= gather(feed, &feed->survey->overlays[kind], deadline);
    }
    return progressed;
}

bool overlays_is_done(const struct session *session)
{
    for (int kind = 0; kind < OVERLAY_KINDS; kind++)
        if (has_work(&session->overlays.feeds[kind], kind))
            return false;
    return true;
}
