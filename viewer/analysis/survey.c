#include "viewer/analysis/survey.h"

#include <math.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/survey_work.h"

enum { ITEMS_BETWEEN_CLOCK_READS = 512, LANES_BETWEEN_CLOCK_READS = 64 };

static void start_filter(struct survey_work *work, const struct survey_plan *plan)
{
    struct find find;
    struct error err;
    work->hidden = must_copy(plan->hidden, (size_t)plan->category_count, sizeof *work->hidden);
    if (plan->filter[0] == '\0' || !find_parse(&find, plan->filter, &err))
        return;
    work->filter = finder_new(&find, work->trace, plan->timelines, NULL);
    for (int i = 0; i < plan->category_count; i++)
        work->hidden[i] |= !work->filter->categories[i];
}

/* Whether the timeline's single states leave no more in any cell than their part of a mean. */
static bool shows_only_means(const struct survey_plan *plan, const struct route *route)
{
    return plan->depth == 0 && !plan->by_duration && route->outlier_row == NONE &&
           route->first_part_row == NONE &&
           (route->row == NONE || plan->rows[route->row].count > 1);
}

static struct survey_work *start_work(struct survey *survey, struct trace *trace)
{
    const struct survey_plan *plan = &survey->plan;
    struct survey_work *work = must_allocate(1, sizeof *work);
    work->trace = trace;
    work->query =
        trace_query(trace, (struct slog2_query_options){.range = plan->axis.span,
                                                        .resolution = survey->resolution,
                                                        .in_background = plan->keeps_keys_alive});
    start_filter(work, plan);
    survey->needs_drawables = work->filter && work->filter->by_drawable;
    work->rules = (struct lane_rules){trace,        work->hidden, plan->axis.span,
                                      survey_spend, survey,       survey_spend_previews};
    work->cut = (struct stack_cut){plan->depth, plan->skips_envelopes, survey_draw};
    work->lane_count = plan->timelines->count + plan->row_count;
    work->lanes = must_allocate((size_t)work->lane_count, sizeof *work->lanes);
    for (int i = 0; i < work->lane_count; i++) {
        lane_start(&work->lanes[i], &work->rules);
        work->lanes[i].cut = plan->depth > 0 ? &work->cut : NULL;
    }
    work->routes = plan_routes(plan);
    for (int i = 0; i < plan->timelines->count; i++)
        work->lanes[i].merges = shows_only_means(plan, &work->routes[i]) ? &plan->axis : NULL;
    work->in_calls = must_allocate((size_t)plan->timelines->count, sizeof *work->in_calls);
    work->in_states = must_allocate((size_t)plan->timelines->count, sizeof *work->in_states);
    return work;
}

static void end_work(struct survey *survey)
{
    struct survey_work *work = survey->work;
    if (!work)
        return;
    slog2_query_close(work->query);
    for (int i = work->finished_lanes; i < work->lane_count; i++)
        lane_free(&work->lanes[i]);
    finder_free(work->filter);
    free(work->hidden);
    free(work->lanes);
    free(work->routes);
    free(work->in_calls);
    free(work->in_states);
    free(work);
    survey->work = NULL;
}

struct survey *survey_start(struct trace *trace, const struct survey_plan *plan, double resolution)
{
    struct survey *survey = must_allocate(1, sizeof *survey);
    survey->users = 1;
    survey->plan = survey_plan_copy(plan);
    survey->resolution = resolution;
    survey->strips = must_allocate((size_t)plan->row_count, sizeof *survey->strips);
    for (int i = 0; i < plan->row_count; i++) {
        survey->strips[i].members = plan->rows[i].count;
        survey->strips[i].cells = must_allocate((size_t)plan->axis.columns, sizeof(struct cell));
    }
    survey->totals = must_allocate((size_t)trace->category_count, sizeof *survey->totals);
    survey->load.changes = must_allocate((size_t)plan->axis.columns + 2, sizeof(double));
    survey->depths = must_allocate((size_t)plan->timelines->count, sizeof *survey->depths);
    traffic_start(&survey->traffic, &plan->axis, plan->member_count);
    survey->work = start_work(survey, trace);
    return survey;
}

static void finish(struct survey *survey)
{
    struct survey_work *work = survey->work;
    for (int i = 0; i < survey->plan.row_count; i++)
        strip_finish(&survey->strips[i], work->trace, &survey->plan);
    balance_weigh(&survey->balance, survey->plan.timelines, survey->plan.axis.span, work->in_calls,
                  work->in_states);
    end_work(survey);
    survey->done = true;
}

static bool finish_lanes(struct survey_work *work, double deadline)
{
    while (work->finished_lanes < work->lane_count) {
        struct lane *lane = &work->lanes[work->finished_lanes++];
        lane_finish(lane, &work->rules);
        lane_free(lane);
        if (work->finished_lanes % LANES_BETWEEN_CLOCK_READS == 0 && clock_seconds() > deadline)
            return false;
    }
    return true;
}

static bool read_items(struct survey *survey, double deadline)
{
    for (unsigned items = 1;; items++) {
        const struct slog2_item *item = trace_next(survey->work->trace, survey->work->query);
        if (!item)
            return true;
        if (item->kind == SLOG2_ITEM_DRAWABLE)
            survey_add_drawable(survey, &item->drawable);
        else if (item->kind == SLOG2_ITEM_PREVIEW)
            survey_add_preview(survey, &item->preview);
        else if (item->kind == SLOG2_ITEM_NODE) {
            survey->reached = item->node.span.start;
            survey->cost.nodes++;
            survey->cost.bytes += item->node.block.size;
        }
        if ((item_was_slow(item) || items % ITEMS_BETWEEN_CLOCK_READS == 0) &&
            clock_seconds() > deadline)
            return false;
    }
}

bool survey_run(struct survey *survey, double deadline)
{
    double started = clock_seconds();
    if (!survey->done && read_items(survey, deadline) && finish_lanes(survey->work, deadline))
        finish(survey);
    survey->cost.seconds += clock_seconds() - started;
    return survey->done;
}

void survey_cut_short(struct survey *survey)
{
    if (!survey->done && finish_lanes(survey->work, INFINITY))
        finish(survey);
}

void survey_show_progress(struct survey *survey)
{
    for (int i = 0; !survey->done && i < survey->plan.row_count; i++)
        strip_settle(&survey->strips[i], survey->work->trace, &survey->plan);
}

struct survey *survey_retain(struct survey *survey)
{
    survey->users++;
    return survey;
}

void survey_release(struct survey *survey)
{
    if (!survey || --survey->users > 0)
        return;
    end_work(survey);
    for (int i = 0; i < survey->plan.row_count; i++)
        strip_free(&survey->strips[i]);
    free(survey->strips);
    for (int kind = 0; kind < OVERLAY_KINDS; kind++)
        overlay_free(&survey->overlays[kind]);
    free(survey->totals);
    free(survey->load.changes);
    free(survey->depths);
    free(survey->balance.busy);
    traffic_free(&survey->traffic);
    survey_plan_free(&survey->plan);
    free(survey);
}
