#include "viewer/analysis/survey_work.h"
#include "viewer/analysis/stats/families.h"

static void paint_row(struct survey *survey, int row, const struct spell *spell)
{
    if (row != NONE)
        strip_add_spell(&survey->strips[row], survey->work->trace, &survey->plan, spell);
}

static int line_row(const struct survey *survey, int timeline, int line)
{
    return route_line_row(&survey->work->routes[timeline], &survey->plan, line);
}

static struct lane *lane_of_row(const struct survey *survey, int row)
{
    return &survey->work->lanes[survey->plan.timelines->count + row];
}

static inline void draw_timeline_spell(struct survey *survey, const struct route *route,
                                       const struct lane *lane, const struct spell *spell,
                                       double seconds)
{
    if (spell->shown == NONE)
        return;
    survey->totals[spell->shown].drawn += seconds;
    if (survey->plan.by_duration)
        survey->by_duration[duration_bin(&survey->plan.durations, spell_duration(spell))] +=
            seconds;
    if (route->first_part_row != NONE && spell->preview_length > 0)
        paint_row(survey, route_depth_row(route, &survey->plan, (int)lane->depth), spell);
    paint_row(survey, route->outlier_row, spell);
    paint_row(survey, route->row, spell);
}

void survey_draw(void *context, const struct lane *lane, const struct spell *spell)
{
    struct survey *survey = context;
    int timeline = (int)(lane - survey->work->lanes);
    if (timeline >= survey->plan.timelines->count)
        paint_row(survey, timeline - survey->plan.timelines->count, spell);
    else if (survey->work->routes[timeline].member != NONE)
        draw_timeline_spell(survey, &survey->work->routes[timeline], lane, spell,
                            span_length(spell->span) * spell->share);
}

void survey_spend(void *context, const struct lane *lane, const struct spell *spell)
{
    struct survey *survey = context;
    struct survey_work *work = survey->work;
    int timeline = (int)(lane - work->lanes);
    if (timeline >= survey->plan.timelines->count) {
        survey_draw(survey, lane, spell);
        return;
    }
    double seconds = span_length(spell->span) * spell->share;
    work->in_states[timeline] += seconds;
    if (spell->in_call)
        work->in_calls[timeline] += seconds;
    if (spell->in_call || !work->trace->has_mpi)
        profile_add_span(&survey->load, &survey->plan.axis, spell->span, spell->share);

    const struct route *route = &work->routes[timeline];
    if (route->member == NONE)
        return;
    if (spell->category != NONE)
        survey->totals[spell->category].self += seconds;
    /* A preview is somewhere beneath the real states that are open. */
    if (spell->preview_length > 0)
        survey->depths[timeline] = max_int(survey->depths[timeline], (int)lane->depth + 1);
    draw_timeline_spell(survey, route, lane, spell, seconds);
}

/* What survey_spend would do with each, with their span looked at only once. */
static void spend_on_one_row(struct survey *survey, int timeline, const struct spell *spells,
                             size_t count)
{
    struct survey_work *work = survey->work;
    double length = span_length(spells->span);
    double load = 0;
    for (const struct spell *spell = spells; spell < spells + count; spell++) {
        double seconds = length * spell->share;
        work->in_states[timeline] += seconds;
        work->in_calls[timeline] += spell->in_call ? seconds : 0;
        load += spell->in_call || !work->trace->has_mpi ? spell->share : 0;
        if (spell->category != NONE)
            survey->totals[spell->category].self += seconds;
        if (spell->shown != NONE)
            survey->totals[spell->shown].drawn += seconds;
    }
    profile_add_span(&survey->load, &survey->plan.axis, spells->span, load);
    survey->depths[timeline] =
        max_int(survey->depths[timeline], (int)work->lanes[timeline].depth + 1);
    int row = work->routes[timeline].row;
    if (row != NONE)
        strip_add_previews(&survey->strips[row], work->trace, &survey->plan, spells, count);
}

static bool is_on_one_row(const struct route *route)
{
    return route->member != NONE && route->outlier_row == NONE && route->first_part_row == NONE;
}

void survey_spend_previews(void *context, const struct lane *lane, const struct spell *spells,
                           size_t count)
{
    struct survey *survey = context;
    int timeline = (int)(lane - survey->work->lanes);
    if (timeline < survey->plan.timelines->count && !survey->plan.by_duration &&
        is_on_one_row(&survey->work->routes[timeline]))
        spend_on_one_row(survey, timeline, spells, count);
    else
        for (size_t i = 0; i < count; i++)
            survey_spend(survey, lane, &spells[i]);
}

enum { LINE_ROWS = 3 };

/* All that show a line, but for those of one depth. */
static void find_rows(const struct survey *survey, int timeline, int line, int rows[LINE_ROWS])
{
    rows[0] = survey->work->routes[timeline].row;
    rows[1] = survey->work->routes[timeline].outlier_row;
    rows[2] = line_row(survey, timeline, line);
}

static void add_starts(struct survey *survey, int timeline, struct occurrence where, double count)
{
    int rows[LINE_ROWS];
    find_rows(survey, timeline, where.line, rows);
    for (int i = 0; i < LINE_ROWS; i++)
        if (rows[i] != NONE)
            strip_add_starts(&survey->strips[rows[i]], &survey->plan, where.span, where.category,
                             count);
}

/* On the rows of an opened timeline. */
static void add_state_to_parts(struct survey *survey, int timeline, const struct occurrence *state,
                               bool visible)
{
    struct survey_work *work = survey->work;
    int row = line_row(survey, timeline, state->line);
    if (row != NONE)
        lane_open(lane_of_row(survey, row), &work->rules, state, visible);
    struct spell whole = {span_clip(state->span, work->rules.range), 1, state->category,
                          state->category, .shown_state = state};
    int depth = (int)work->lanes[timeline].depth - 1;
    if (visible && span_length(whole.span) > 0)
        paint_row(survey, route_depth_row(&work->routes[timeline], &survey->plan, depth), &whole);
}

static void add_state(struct survey *survey, int timeline, const struct occurrence *state,
                      double calls, bool visible)
{
    struct survey_work *work = survey->work;
    const struct route *route = &work->routes[timeline];
    struct lane *lane = &work->lanes[timeline];
    bool inside_own_kind = lane_open(lane, &work->rules, state, visible);
    if (route->member == NONE)
        return;
    struct category_totals *totals = &survey->totals[state->category];
    if (state->span.start >= work->rules.range.start)
        totals->calls += calls;
    if (!inside_own_kind)
        totals->inclusive += span_length(span_clip(state->span, work->rules.range));
    survey->depths[timeline] = max_int(survey->depths[timeline], (int)lane->depth);
    if (survey->plan.rarity && visible)
        add_starts(survey, timeline,
                   (struct occurrence){
                       {state->span.start, state->span.start}, state->category, state->line},
                   1);
    if (route->first_part_row != NONE)
        add_state_to_parts(survey, timeline, state, visible);
}

static void add_event(struct survey *survey, int timeline, const struct occurrence *event,
                      bool visible)
{
    if (survey->work->routes[timeline].member == NONE)
        return;
    survey->totals[event->category].calls++;
    int rows[LINE_ROWS];
    find_rows(survey, timeline, event->line, rows);
    for (int i = 0; i < LINE_ROWS && visible; i++)
        if (rows[i] != NONE)
            strip_add_event(&survey->strips[rows[i]], &survey->plan.axis, event);
}

static int timeline_at(const struct survey *survey, struct slog2_vertex vertex)
{
    return timeline_of(survey->plan.timelines, trace_line(survey->work->trace, vertex));
}

static int place_among_members(const struct survey *survey, int timeline)
{
    return timeline == NONE ? NONE : survey->work->routes[timeline].member;
}

static void add_arrow(struct survey *survey, int sender, const struct slog2_drawable *arrow,
                      bool visible)
{
    struct message message = {
        {arrow->first.time, sender},
        {arrow->last.time, timeline_at(survey, arrow->last)},
        trace_category(survey->work->trace, arrow->category),
    };
    int from = place_among_members(survey, sender);
    int to = place_among_members(survey, message.receive.timeline);
    if ((from == NONE && to == NONE) || message.receive.timeline == NONE)
        return;
    survey->totals[message.category].calls += span_holds(survey->plan.axis.span, message.send.time);
    traffic_add_message(&survey->traffic, &survey->plan.axis, &message, from, to, visible);
}

void survey_add_drawable(struct survey *survey, const struct slog2_drawable *drawable)
{
    const struct survey_work *work = survey->work;
    struct occurrence occurrence = trace_occurrence(work->trace, drawable);
    int timeline = timeline_of(survey->plan.timelines, occurrence.line);
    survey->cost.drawables++;
    if (timeline == NONE)
        return;
    bool visible = !work->hidden[occurrence.category] &&
                   (!work->filter || finder_takes(work->filter, drawable));
    const struct category *category = &work->trace->categories[occurrence.category];
    if (category->topology == SLOG2_STATE)
        add_state(survey, timeline, &occurrence, category->is_folded ? fold_size(drawable) : 1,
                  visible);
    else if (category->topology == SLOG2_ARROW)
        add_arrow(survey, timeline, drawable, visible);
    else
        add_event(survey, timeline, &occurrence, visible);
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
        double count = weight_count(preview, weight);
        survey->totals[category].calls += inside * count;
        if (weight.category->topology == SLOG2_STATE)
            survey->totals[category].inclusive += seconds * clamp_double(weight.inclusive, 0, 1);
        if (!survey->work->hidden[category])
            visible = (struct visible_part){visible.count + count, category};
    }
    return visible;
}

static void add_previewed_states(struct survey *survey, int timeline, int line,
                                 const struct slog2_preview *preview, bool visible)
{
    struct survey_work *work = survey->work;
    lane_open_preview(&work->lanes[timeline], &work->rules, preview, visible);
    int row = line_row(survey, timeline, line);
    if (row != NONE)
        lane_open_preview(lane_of_row(survey, row), &work->rules, preview, visible);
    for (size_t i = 0; survey->plan.rarity && visible && i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(work->trace->file, preview, i);
        struct occurrence where = {preview->outline.span,
                                   trace_category(work->trace, weight.category), line};
        if (!work->hidden[where.category])
            add_starts(survey, timeline, where, weight_count(preview, weight));
    }
}

void survey_add_preview(struct survey *survey, const struct slog2_preview *preview)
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
    bool wanted = !work->filter || finder_wants(preview, work->filter);
    if (topology == SLOG2_STATE)
        add_previewed_states(survey, timeline, line, preview, wanted);
    int from = place_among_members(survey, timeline);
    int to = place_among_members(survey, timeline_at(survey, outline->last));
    if (from == NONE && to == NONE)
        return;

    struct visible_part visible = total_weights(survey, preview);
    if (topology == SLOG2_ARROW)
        traffic_add_preview(&survey->traffic, &survey->plan.axis, outline->span,
                            (double)preview->count, from, to);
    if (wanted && visible.count > 0 && topology == SLOG2_EVENT) {
        int rows[LINE_ROWS];
        find_rows(survey, timeline, line, rows);
        for (int i = 0; i < LINE_ROWS; i++)
            if (rows[i] != NONE)
                strip_add_previewed_events(&survey->strips[rows[i]], &survey->plan.axis,
                                           outline->span, visible.category, visible.count);
    }
}
