#include "viewer/analysis/summary/activity.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/part_files.h"
#include "viewer/analysis/info_text.h"

/* Room for POLLING_CALLS polls of up to 50 µs, with their gaps. */
#define POLLING_MARGIN 1e-3

struct slog2_span activity_range(const struct question *question)
{
    const struct trace *trace = question->trace;
    double margin = 0;
    for (int i = 0; i < trace->category_count; i++)
        if (trace->categories[i].class == CALL_POLL)
            margin = POLLING_MARGIN;
    return (struct slog2_span){question->range.start - margin, question->range.end + margin};
}

void activity_start(struct activity *activity, const struct question *question,
                    const struct kinship *families)
{
    size_t count = (size_t)question->timelines->count;
    *activity =
        (struct activity){question, families, must_allocate(count, sizeof(struct conduct)),
                          .longest_polling = place_of(NONE, NONE), .last_seen.category = NONE};
    for (size_t i = 0; i < count; i++)
        activity->timelines[i] = (struct conduct){.calls.until = -INFINITY,
                                                  .states.until = -INFINITY,
                                                  .last.category = NONE,
                                                  .open.category = NONE,
                                                  .peer = NO_PEER,
                                                  .last_seen = NAN};
}

void activity_free(struct activity *activity)
{
    free(activity->timelines);
}

static double length_within(const struct activity *activity, double start, double end)
{
    struct slog2_span part = span_clip((struct slog2_span){start, end}, activity->question->range);
    return max_double(span_length(part), 0);
}

static void cover(const struct activity *activity, struct cover *covered, struct slog2_span span)
{
    covered->seconds += length_within(activity, max_double(span.start, covered->until), span.end);
    covered->until = max_double(covered->until, span.end);
}

static void end_streak(struct activity *activity, int timeline)
{
    struct conduct *conduct = &activity->timelines[timeline];
    struct streak streak = conduct->streak;
    conduct->streak.calls = 0;
    if (streak.calls < POLLING_CALLS)
        return;
    double length = length_within(activity, streak.span.start, streak.span.end);
    conduct->polling += length;
    conduct->polling_gaps += streak.gaps;
    if (activity->question->members[timeline] && length > 0 &&
        !(length <= span_length(activity->longest_polling.span)))
        activity->longest_polling = (struct place){
            span_clip(streak.span, activity->question->range), timeline, streak.category, NONE};
}

static double polls_in(const struct activity *activity, int category,
                       const struct slog2_drawable *poll)
{
    return activity->families[category].variant == VARIANT_FOLD ? fold_size(poll) : 1;
}

static void add_poll(struct activity *activity, int timeline, int category,
                     const struct slog2_drawable *poll)
{
    struct streak *streak = &activity->timelines[timeline].streak;
    if (poll->span.start - streak->span.end >= POLLING_GAP)
        end_streak(activity, timeline);
    if (streak->calls == 0)
        *streak = (struct streak){{poll->span.start, poll->span.start}, .category = category};
    streak->gaps += length_within(activity, streak->span.end, poll->span.start);
    streak->span.end = poll->span.end;
    streak->calls += polls_in(activity, category, poll);
}

static bool is_unfinished(const struct activity *activity, int category)
{
    return category != NONE && activity->families[category].variant == VARIANT_UNFINISHED;
}

static void note_last(const struct activity *activity, struct conduct *conduct, int category,
                      const struct slog2_drawable *state)
{
    const struct question *question = activity->question;
    const struct category *categories = question->trace->categories;
    bool is_stuck = is_unfinished(activity, conduct->last.category) &&
                    categories[conduct->last.category].class != CALL_NONE;
    if (is_stuck || categories[category].class == CALL_LOGGING ||
        !(starts_in_scope(question, state->span.start) ||
          span_holds(state->span, question->range.start)))
        return;
    conduct->last = trace_occurrence(question->trace, state);
    conduct->last_polls = categories[category].class == CALL_POLL
                              ? conduct->last_polls + polls_in(activity, category, state)
                              : 0;
    if (!is_unfinished(activity, category))
        return;
    int64_t peer;
    if (categories[category].class == CALL_NONE)
        conduct->open = conduct->last;
    else if (info_number(state, "peer", &peer))
        conduct->peer = (int32_t)peer;
}

/* The timeline has been outside calls from the last one until this time. */
static void note_work(struct activity *activity, int timeline, double until)
{
    const struct question *question = activity->question;
    struct conduct *conduct = &activity->timelines[timeline];
    struct slog2_span work =
        span_clip((struct slog2_span){conduct->calls.until, until},
                  timeline_life(&question->timelines->items[timeline], question->range));
    if (span_length(work) > span_length(conduct->longest_work))
        conduct->longest_work = work;
}

static void add_state(struct activity *activity, int timeline, const struct slog2_drawable *state)
{
    struct conduct *conduct = &activity->timelines[timeline];
    int category = trace_category(activity->question->trace, state->category);
    enum call_class class = activity->question->trace->categories[category].class;
    if (state->span.start >= conduct->calls.until) {
        if (class == CALL_POLL)
            add_poll(activity, timeline, category, state);
        else if (conduct->streak.calls > 0)
            end_streak(activity, timeline);
        note_last(activity, conduct, category, state);
    }
    cover(activity, &conduct->states, state->span);
    if (class == CALL_NONE)
        return;
    note_work(activity, timeline, state->span.start);
    cover(activity, &conduct->calls, state->span);
}

static void add_arrow(struct activity *activity, int sender, const struct slog2_drawable *arrow)
{
    const struct question *question = activity->question;
    int receiver = timeline_of(question->timelines, trace_line(question->trace, arrow->last));
    if (receiver == NONE || !(question->members[sender] || question->members[receiver]) ||
        !is_sent_in_scope(question, arrow))
        return;
    double largest_so_far = activity->clocks.largest_error;
    clock_check_add(&activity->clocks, arrow);
    if (activity->clocks.largest_error > largest_so_far)
        activity->worst_arrow = trace_occurrence(question->trace, arrow);
}

static void add_mark(struct activity *activity, int timeline, const struct slog2_drawable *mark)
{
    if (strcmp(mark->category->name, LAST_SEEN_NAME) != 0)
        return;
    activity->timelines[timeline].last_seen = mark->span.start;
    activity->last_seen = trace_occurrence(activity->question->trace, mark);
}

void activity_add(struct activity *activity, const struct slog2_drawable *drawable)
{
    const struct question *question = activity->question;
    int timeline = timeline_of(question->timelines, trace_line(question->trace, drawable->first));
    if (timeline == NONE)
        return;
    if (drawable->category->topology == SLOG2_STATE)
        add_state(activity, timeline, drawable);
    else if (drawable->category->topology == SLOG2_ARROW)
        add_arrow(activity, timeline, drawable);
    else
        add_mark(activity, timeline, drawable);
}

void activity_finish(struct activity *activity)
{
    for (int i = 0; i < activity->question->timelines->count; i++) {
        end_streak(activity, i);
        note_work(activity, i, INFINITY);
    }
}

double activity_busy(const struct activity *activity, int timeline)
{
    const struct conduct *conduct = &activity->timelines[timeline];
    const struct question *question = activity->question;
    return timeline_busy(&question->timelines->items[timeline], question->range,
                         conduct->calls.seconds + conduct->polling_gaps, conduct->states.seconds);
}
