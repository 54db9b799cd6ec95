#include "viewer/analysis/survey.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

enum { ITEMS_BETWEEN_CLOCK_READS = 2048 };

/* Where a timeline's time goes. Each index is NONE where the plan has no such thing. */
struct route {
    int member;
    int row, outlier_row;
    int first_part_row, last_part_row;
};

struct survey_work {
    struct trace *trace;
    struct slog2_query *query;
    struct lane_rules rules;
    struct lane *lanes; /* one for each timeline, then one for each row */
    int lane_count;
    struct route *routes;
    double *in_calls, *in_states; /* seconds, by timeline */
};

static void paint_row(struct survey *survey, int row, const struct spell *spell)
{
    if (row != NONE)
        strip_add_spell(&survey->strips[row], survey->work->trace, &survey->plan.axis, spell);
}

/* The row of this kind and part under a timeline, or NONE. */
static int part_row(const struct survey *survey, const struct route *route, enum row_kind kind,
                    int part)
{
    if (route->first_part_row == NONE || survey->plan.rows[route->first_part_row].kind != kind)
        return NONE;
    int row = route->first_part_row + part - survey->plan.rows[route->first_part_row].part;
    return row >= route->first_part_row && row <= route->last_part_row ? row : NONE;
}

static int line_row(const struct survey *survey, int timeline, int line)
{
    const struct route *route = &survey->work->routes[timeline];
    const struct timelines *timelines = survey->plan.timelines;
    const int *lines = &timelines->lines[timelines->items[timeline].first_line];
    for (int row = route->first_part_row; row != NONE && row <= route->last_part_row; row++)
        if (survey->plan.rows[row].kind == ROW_LINE && lines[survey->plan.rows[row].part] == line)
            return row;
    return NONE;
}

static struct lane *lane_of_row(const struct survey *survey, int row)
{
    return &survey->work->lanes[survey->plan.timelines->count + row];
}

static void spend(void *context, const struct lane *lane, const struct spell *spell)
{
    struct survey *survey = context;
    struct survey_work *work = survey->work;
    int timeline = (int)(lane - work->lanes);
    if (timeline >= survey->plan.timelines->count) {
        paint_row(survey, timeline - survey->plan.timelines->count, spell);
        return;
    }
    double seconds = span_length(spell->span) * spell->share;
    work->in_states[timeline] += seconds;
    work->in_calls[timeline] += spell->in_call ? seconds : 0;
    if (spell->in_call || !work->trace->has_mpi)
        profile_add_span(&survey->load, &survey->plan.axis, spell->span, spell->share);

    const struct route *route = &work->routes[timeline];
    if (route->member == NONE)
        return;
    if (spell->category != NONE)
        survey->totals[spell->category].self += seconds;
    if (spell->shown != NONE)
        survey->totals[spell->shown].drawn += seconds;
    paint_row(survey, route->row, spell);
    paint_row(survey, route->outlier_row, spell);
    if (spell->preview_length > 0) {
        /* A preview is somewhere beneath the real states that are open. */
        survey->depths[timeline] = max_int(survey->depths[timeline], (int)lane->depth + 1);
        paint_row(survey, part_row(survey, route, ROW_DEPTH, (int)lane->depth), spell);
    }
}

static void add_state(struct survey *survey, int timeline, const struct occurrence *state)
{
    struct survey_work *work = survey->work;
    const struct route *route = &work->routes[timeline];
    struct lane *lane = &work->lanes[timeline];
    bool inside_own_kind = lane_enter(lane, &work->rules, state);
    if (route->member == NONE)
        return;
    struct slog2_span seen = span_clip(state->span, work->rules.range);
    survey->totals[state->category].calls += state->span.start >= work->rules.range.start;
    survey->totals[state->category].inclusive += inside_own_kind ? 0 : span_length(seen);
    survey->depths[timeline] = max_int(survey->depths[timeline], (int)lane->depth);
    if (route->first_part_row == NONE)
        return;

    int row = line_row(survey, timeline, state->line);
    if (row != NONE)
        lane_enter(lane_of_row(survey, row), &work->rules, state);
    struct spell whole = {seen, 1, state->category, state->category, .shown_state = state};
    if (!survey->plan.hidden[state->category] && span_length(seen) > 0)
        paint_row(survey, part_row(survey, route, ROW_DEPTH, (int)lane->depth - 1), &whole);
}

enum { EVENT_ROWS = 3 };

static void find_event_rows(const struct survey *survey, int timeline, int line,
                            int rows[EVENT_ROWS])
{
    rows[0] = survey->work->routes[timeline].row;
    rows[1] = survey->work->routes[timeline].outlier_row;
    rows[2] = line_row(survey, timeline, line);
}

static void add_event(struct survey *survey, int timeline, const struct occurrence *event)
{
    if (survey->work->routes[timeline].member == NONE)
        return;
    survey->totals[event->category].calls++;
    int rows[EVENT_ROWS];
    find_event_rows(survey, timeline, event->line, rows);
    for (int i = 0; i < EVENT_ROWS && !survey->plan.hidden[event->category]; i++)
        if (rows[i] != NONE)
            strip_add_event(&survey->strips[rows[i]], &survey->plan.axis, event);
}

static int timeline_at(const struct survey *survey, struct slog2_vertex vertex)
{
    return timeline_of(survey->plan.timelines, trace_line(survey->work->trace, vertex));
}

static int member_of(const struct survey *survey, int timeline)
{
    return timeline == NONE ? NONE : survey->work->routes[timeline].member;
}

static void add_arrow(struct survey *survey, int sender, const struct slog2_drawable *arrow)
{
    struct message message = {
        {arrow->first.time, sender},
        {arrow->last.time, timeline_at(survey, arrow->last)},
        trace_category(survey->work->trace, arrow->category),
    };
    int from = member_of(survey, sender);
    int to = member_of(survey, message.receive.timeline);
    if ((from == NONE && to == NONE) || message.receive.timeline == NONE)
        return;
    survey->totals[message.category].calls += span_holds(survey->plan.axis.span, message.send.time);
    traffic_add_message(&survey->traffic, &survey->plan.axis, &message, from, to,
                        !survey->plan.hidden[message.category]);
}

static void add_drawable(struct survey *survey, const struct slog2_drawable *drawable)
{
    struct occurrence occurrence = trace_occurrence(survey->work->trace, drawable);
    int timeline = timeline_of(survey->plan.timelines, occurrence.line);
    survey->cost.drawables++;
    if (timeline == NONE)
        return;
    if (drawable->category->topology == SLOG2_STATE)
        add_state(survey, timeline, &occurrence);
    else if (drawable->category->topology == SLOG2_ARROW)
        add_arrow(survey, timeline, drawable);
    else
        add_event(survey, timeline, &occurrence);
}

/* What of a preview is not hidden. */
struct visible_part {
    double count;
    int category; /* any one of them */
};

static struct visible_part total_weights(struct survey *survey, const struct slog2_preview *preview)
{
    const struct trace *trace = survey->work->trace;
    double inside = preview_share_in(preview->outline.span, survey->plan.axis.span);
    double seconds = inside * span_length(preview->outline.span);
    struct visible_part visible = {preview->weight_count > 0 ? 0 : (double)preview->count,
                                   trace_category(trace, preview->outline.category)};
    for (size_t i = 0; i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(trace->file, preview, i);
        int category = trace_category(trace, weight.category);
        /* Older versions count only the preview as a whole. */
        double count = weight.count > 0 ? (double)weight.count
                                        : (double)preview->count / (double)preview->weight_count;
        survey->totals[category].calls += inside * count;
        if (weight.category->topology == SLOG2_STATE)
            survey->totals[category].inclusive += seconds * clamp_double(weight.inclusive, 0, 1);
        if (!survey->plan.hidden[category])
            visible = (struct visible_part){visible.count + count, category};
    }
    return visible;
}

static void add_preview(struct survey *survey, const struct slog2_preview *preview)
{
    struct survey_work *work = survey->work;
    const struct slog2_drawable *outline = &preview->outline;
    enum slog2_topology topology = outline->category->topology;
    int line = trace_line(work->trace, outline->first);
    int timeline = timeline_of(survey->plan.timelines, line);
    survey->cost.previews++;
    survey->previewed += (double)preview->count;
    if (timeline == NONE)
        return;
    if (topology == SLOG2_STATE) {
        lane_add_preview(&work->lanes[timeline], &work->rules, preview);
        int row = line_row(survey, timeline, line);
        if (row != NONE)
            lane_add_preview(lane_of_row(survey, row), &work->rules, preview);
    }
    int from = member_of(survey, timeline);
    int to = member_of(survey, timeline_at(survey, outline->last));
    if (from == NONE && to == NONE)
        return;

    struct visible_part visible = total_weights(survey, preview);
    if (topology == SLOG2_ARROW)
        traffic_add_preview(&survey->traffic, &survey->plan.axis, outline->span,
                            (double)preview->count, from, to);
    if (visible.count > 0 && topology == SLOG2_EVENT) {
        int rows[EVENT_ROWS];
        find_event_rows(survey, timeline, line, rows);
        for (int i = 0; i < EVENT_ROWS; i++)
            if (rows[i] != NONE)
                strip_add_previewed_events(&survey->strips[rows[i]], &survey->plan.axis,
                                           outline->span, visible.category, visible.count);
    }
}

static struct route *plan_routes(const struct survey_plan *plan)
{
    struct route *routes = must_allocate((size_t)plan->timelines->count, sizeof *routes);
    for (int i = 0; i < plan->timelines->count; i++)
        routes[i] = (struct route){NONE, NONE, NONE, NONE, NONE};
    for (int i = 0; i < plan->member_count; i++)
        routes[plan->members[i]].member = i;
    for (int i = 0; i < plan->row_count; i++) {
        const struct row *row = &plan->rows[i];
        for (int member = row->first; member < row->first + row->count; member++) {
            struct route *route = &routes[plan->members[member]];
            if (row_is_part(row) && route->first_part_row == NONE)
                route->first_part_row = i;
            *(row_is_part(row)           ? &route->last_part_row
              : row->kind == ROW_OUTLIER ? &route->outlier_row
                                         : &route->row) = i;
        }
    }
    return routes;
}

static struct survey_work *start_work(struct survey *survey, struct trace *trace)
{
    const struct survey_plan *plan = &survey->plan;
    struct survey_work *work = must_allocate(1, sizeof *work);
    work->trace = trace;
    work->query =
        trace_query(trace, (struct slog2_query_options){.range = plan->axis.span,
                                                        .resolution = survey->resolution});
    work->rules = (struct lane_rules){trace, plan->hidden, plan->axis.span, spend, survey};
    work->lane_count = plan->timelines->count + plan->row_count;
    work->lanes = must_allocate((size_t)work->lane_count, sizeof *work->lanes);
    for (int i = 0; i < work->lane_count; i++)
        lane_start(&work->lanes[i], &work->rules);
    work->routes = plan_routes(plan);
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
    for (int i = 0; i < work->lane_count; i++)
        lane_free(&work->lanes[i]);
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
    for (int i = 0; i < work->lane_count; i++)
        lane_finish(&work->lanes[i], &work->rules);
    for (int i = 0; i < survey->plan.row_count; i++)
        strip_finish(&survey->strips[i], work->trace, &survey->plan.axis);
    balance_weigh(&survey->balance, survey->plan.timelines, survey->plan.axis.span, work->in_calls,
                  work->in_states);
    end_work(survey);
    survey->done = true;
}

bool survey_run(struct survey *survey, double deadline)
{
    double started = clock_seconds();
    for (unsigned items = 1; !survey->done; items++) {
        const struct slog2_item *item = trace_next(survey->work->trace, survey->work->query);
        if (!item) {
            finish(survey);
            break;
        }
        if (item->kind == SLOG2_ITEM_DRAWABLE)
            add_drawable(survey, &item->drawable);
        else if (item->kind == SLOG2_ITEM_PREVIEW)
            add_preview(survey, &item->preview);
        else if (item->kind == SLOG2_ITEM_NODE) {
            survey->reached = item->node.span.start;
            survey->cost.nodes++;
            survey->cost.bytes += item->node.block.size;
        }
        if ((item->kind == SLOG2_ITEM_NODE || items % ITEMS_BETWEEN_CLOCK_READS == 0) &&
            clock_seconds() > deadline)
            break;
    }
    survey->cost.seconds += clock_seconds() - started;
    return survey->done;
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
        free(survey->strips[i].cells);
    free(survey->strips);
    free(survey->totals);
    free(survey->load.changes);
    free(survey->depths);
    free(survey->balance.busy);
    traffic_free(&survey->traffic);
    survey_plan_free(&survey->plan);
    free(survey);
}
