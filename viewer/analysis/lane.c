#include "viewer/analysis/lane.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/outer.h"

/* A state that takes this share of the run, as `main` does, is no phase of it. */
#define ENVELOPE 0.9

void lane_start(struct lane *lane, const struct lane_rules *rules)
{
    lane->now = rules->range.start;
    lane->parts_until = INFINITY;
}

void lane_free(struct lane *lane)
{
    free(lane->stack);
    free(lane->parts);
}

static bool is_call(const struct lane_rules *rules, int category)
{
    return category == NONE || rules->trace->categories[category].class != CALL_NONE;
}

static const struct occurrence *shown_state(const struct lane *lane)
{
    int shown = lane->depth > 0 ? lane->stack[lane->depth - 1].shown : NONE;
    return shown == NONE ? NULL : &lane->stack[shown].occurrence;
}

/* Previews do not record nesting: guess that a hidden part is inside the one that holds most. */
static const struct preview_part *heir_of(const struct lane *lane,
                                          const struct preview_part *hidden)
{
    const struct preview_part *heir = NULL;
    for (const struct preview_part *p = lane->parts; p < lane->parts + lane->part_count; p++)
        if (p->visible && p->nested > (heir ? heir->nested : hidden->share / 2))
            heir = p;
    return heir;
}

static void color_part(const struct lane *lane, const struct preview_part *part,
                       struct spell *spell)
{
    const struct preview_part *heir = part->visible ? part : heir_of(lane, part);
    const struct occurrence *around = shown_state(lane);
    spell->shown = heir ? heir->category : around ? around->category : NONE;
    spell->mean_duration = heir ? heir->mean_duration : around ? span_length(around->span) : 0;
}

/* Spends the previews' parts up to now. The lines of one timeline can claim more than all the
 * time, as none knows what the others nest in its states; calls are innermost, so they go first. */
static void spend_parts(struct lane *lane, const struct lane_rules *rules)
{
    struct slog2_span span = {lane->parts_since, lane->now};
    lane->parts_since = lane->now;
    if (lane->part_count == 0 || span_length(span) <= 0)
        return;
    double in_calls = 0;
    for (size_t i = 0; i < lane->part_count; i++)
        in_calls += is_call(rules, lane->parts[i].category) ? lane->parts[i].share : 0;
    double outside = lane->parts_share - in_calls;
    double call_scale = in_calls > 1 ? 1 / in_calls : 1;
    double other_scale = outside > 0 ? clamp_double((1 - in_calls) / outside, 0, 1) : 0;

    for (const struct preview_part *p = lane->parts; p < lane->parts + lane->part_count; p++) {
        struct spell spell = {.span = span, .category = p->category, .shown = NONE};
        spell.preview_length = p->length;
        spell.in_call = is_call(rules, p->category);
        spell.share = p->share * (spell.in_call ? call_scale : other_scale);
        if (!lane->cut)
            color_part(lane, p, &spell);
        if (spell.share > 0)
            rules->spend(rules->context, lane, &spell);
    }
}

static void drop_ended_parts(struct lane *lane)
{
    size_t kept = 0;
    lane->parts_until = INFINITY;
    lane->parts_share = 0;
    for (size_t i = 0; i < lane->part_count; i++)
        if (lane->parts[i].end > lane->now) {
            lane->parts_until = min_double(lane->parts_until, lane->parts[i].end);
            lane->parts_share += lane->parts[i].share;
            lane->parts[kept++] = lane->parts[i];
        }
    lane->part_count = kept;
}

/* A real state that overlaps a preview is around it, and gets the time that the preview leaves. */
static void spend_top(struct lane *lane, const struct lane_rules *rules, double until)
{
    const struct open_state *top = &lane->stack[lane->depth - 1];
    const struct occurrence *shown = !lane->cut ? shown_state(lane) : NULL;
    struct spell spell = {
        .span = {lane->now, until},
        .share = 1 - lane->parts_share,
        .category = top->occurrence.category,
        .shown = shown ? shown->category : NONE,
        .state = top,
        .shown_state = shown,
        .in_call = top->in_call,
    };
    if (spell.share > 0)
        rules->spend(rules->context, lane, &spell);
}

/* Previews fill the levels that real states leave; the rest goes to the state around them. */
static void draw_outer(struct lane *lane, const struct lane_rules *rules, double until)
{
    struct slog2_span span = {lane->now, until};
    int levels = lane->cut->depth - (lane->depth > 0 ? lane->stack[lane->depth - 1].levels : 0);
    double rest = 1;
    outer_shares(lane->parts, lane->part_count, min_double(lane->parts_share, 1), levels);
    for (const struct preview_part *p = lane->parts; p < lane->parts + lane->part_count; p++) {
        struct spell spell = {span,
                              p->outer,
                              NONE,
                              p->category,
                              .preview_length = p->length,
                              .mean_duration = p->mean_duration};
        rest -= p->outer;
        if (spell.share > 0)
            lane->cut->draw(rules->context, lane, &spell);
    }
    const struct occurrence *shown = shown_state(lane);
    if (shown && rest > 0)
        lane->cut->draw(rules->context, lane,
                        &(struct spell){span, rest, NONE, shown->category, .shown_state = shown});
}

static void advance(struct lane *lane, const struct lane_rules *rules, double time)
{
    time = min_double(time, rules->range.end);
    while (lane->now < time) {
        while (lane->depth > 0 && lane->stack[lane->depth - 1].occurrence.span.end <= lane->now)
            lane->depth--;
        double until = min_double(time, lane->parts_until);
        if (lane->depth > 0) {
            until = min_double(until, lane->stack[lane->depth - 1].occurrence.span.end);
            spend_top(lane, rules, until);
        }
        if (lane->cut)
            draw_outer(lane, rules, until);
        lane->now = until;
        if (until >= lane->parts_until) {
            spend_parts(lane, rules);
            drop_ended_parts(lane);
        }
    }
}

/* The gaps of a tight run of polls are waiting too, which shows only once the run is long. */
static void follow_polls(struct lane *lane, const struct lane_rules *rules,
                         const struct occurrence *state)
{
    if (rules->trace->categories[state->category].class != CALL_POLL) {
        lane->polls_in_a_row = 0;
        return;
    }
    double gap = state->span.start - lane->last_poll_end;
    if (lane->polls_in_a_row == 0 || gap < 0 || gap >= POLLING_GAP) {
        lane->polls_in_a_row = 0;
        lane->poll_gaps = gap = 0;
    }
    lane->last_poll_end = state->span.end;
    lane->poll_gaps += gap;
    lane->polls_in_a_row = min_int(lane->polls_in_a_row + 1, POLLING_CALLS);
    if (lane->polls_in_a_row < POLLING_CALLS)
        return;
    struct slog2_span gaps = {state->span.start - lane->poll_gaps, state->span.start};
    struct spell spell = {span_clip(gaps, rules->range), 1, NONE, NONE, .in_call = true};
    lane->poll_gaps = 0;
    if (span_length(spell.span) > 0)
        rules->spend(rules->context, lane, &spell);
}

static bool stack_holds(const struct lane *lane, int category)
{
    for (size_t depth = lane->depth; depth > 0; depth--)
        if (lane->stack[depth - 1].occurrence.category == category)
            return true;
    return false;
}

static bool adds_level(const struct lane *lane, const struct lane_rules *rules,
                       const struct occurrence *state)
{
    return !lane->cut->skips_envelopes ||
           span_length(state->span) < ENVELOPE * span_length(rules->trace->span);
}

bool lane_open(struct lane *lane, const struct lane_rules *rules, const struct occurrence *state,
               bool visible)
{
    advance(lane, rules, state->span.start);
    /* One that ends sooner is no parent, and has no instant left that the new state won't take. */
    while (lane->depth > 0 && lane->stack[lane->depth - 1].occurrence.span.end < state->span.end)
        lane->depth--;

    struct open_state opened = {.shown = NONE};
    if (lane->depth > 0)
        opened = lane->stack[lane->depth - 1];
    if (!opened.in_call)
        follow_polls(lane, rules, state);
    uint64_t kind = UINT64_C(1) << (state->category & 63);
    bool inside_own_kind = (opened.kinds & kind) && stack_holds(lane, state->category);
    opened.occurrence = *state;
    opened.kinds |= kind;
    opened.in_call |= is_call(rules, state->category);
    if (visible && (!lane->cut || opened.levels < lane->cut->depth)) {
        opened.shown = (int)lane->depth;
        opened.levels += lane->cut && adds_level(lane, rules, state);
    }
    must_append(lane->stack, lane->depth, lane->stack_room) = opened;
    return inside_own_kind;
}

static struct preview_part *add_part(struct lane *lane, struct slog2_span span, int category,
                                     double share)
{
    must_append(lane->parts, lane->part_count, lane->part_room) = (struct preview_part){
        span.end, span_length(span), .share = (float)share, .category = category};
    return &lane->parts[lane->part_count - 1];
}

void lane_open_preview(struct lane *lane, const struct lane_rules *rules,
                       const struct slog2_preview *preview, bool visible)
{
    const struct trace *trace = rules->trace;
    struct slog2_span span = preview->outline.span;
    advance(lane, rules, span.start);
    spend_parts(lane, rules);
    lane->polls_in_a_row = 0;

    double covered = 0;
    double polls = 0;
    for (size_t i = 0; i < preview->weight_count; i++) {
        struct slog2_weight weight = slog2_weight_at(trace->file, preview, i);
        int category = trace_category(trace, weight.category);
        double share = clamp_double(weight.exclusive, 0, 1);
        struct preview_part *part = add_part(lane, span, category, share);
        part->nested = (float)clamp_double(weight.inclusive - share, 0, 1);
        part->visible = visible && !rules->hidden[category];
        part->mean_duration =
            (float)((share + part->nested) * part->length / weight_count(preview, weight));
        covered += share;
        polls += trace->categories[category].class == CALL_POLL ? (double)weight.count : 0;
    }
    /* The oldest versions say only that something is there. */
    if (preview->weight_count == 0) {
        struct preview_part *part =
            add_part(lane, span, trace_category(trace, preview->outline.category), 1);
        part->visible = visible && !rules->hidden[part->category];
        part->mean_duration = (float)(part->length / (double)preview->count);
    }
    double gaps = clamp_double(1 - covered, 0, 1);
    if (polls >= POLLING_CALLS && polls >= 0.99 * (double)preview->count &&
        gaps * span_length(span) < polls * POLLING_GAP)
        add_part(lane, span, NONE, gaps);
    drop_ended_parts(lane);
}

void lane_finish(struct lane *lane, const struct lane_rules *rules)
{
    advance(lane, rules, rules->range.end);
    spend_parts(lane, rules);
}
