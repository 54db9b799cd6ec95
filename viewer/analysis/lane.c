#include "viewer/analysis/lane.h"

#include <math.h>
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/crumbs.h"
#include "viewer/analysis/lane_parts.h"
#include "viewer/analysis/outer.h"

/* A state that takes this share of the run, as `main` does, is no phase of it. */
#define ENVELOPE 0.9

/* So many levels of a stack are searched for a category. Deeper ones are looked up. */
enum { SHALLOW = 256 };

void lane_start(struct lane *lane, const struct lane_rules *rules)
{
    lane->now = rules->range.start;
    lane->parts_until = INFINITY;
}

void lane_free(struct lane *lane)
{
    free(lane->stack);
    free(lane->parts);
    free(lane->crumbs);
    if (lane->deep)
        key_table_free(lane->deep);
    free(lane->deep);
}

static void spend_crumbs(struct lane *lane, const struct lane_rules *rules)
{
    struct crumbs *crumbs = lane->crumbs;
    for (; crumbs && crumbs->held; crumbs->held &= crumbs->held - 1) {
        const struct crumb *crumb = &crumbs->kinds[__builtin_ctz(crumbs->held)];
        struct spell spell = {crumb_span(crumbs, crumb), 1, crumb->category, crumb->shown,
                              .in_call = crumb->in_call};
        rules->spend(rules->context, lane, &spell);
    }
}

/* Moves the crumbs on to the column of now. False if the time until then does not fit in it. */
static bool begin_column(struct lane *lane, const struct lane_rules *rules, double until)
{
    double edge = axis_column(lane->merges, lane->now) + 1;
    if (axis_position(lane->merges, until) > edge)
        return false;
    spend_crumbs(lane, rules);
    if (!lane->crumbs)
        lane->crumbs = must_allocate(1, sizeof *lane->crumbs);
    lane->crumbs->span.start = lane->now;
    lane->crumbs->edge = edge;
    return true;
}

static inline bool add_crumb(struct crumbs *crumbs, const struct open_state *top,
                             struct slog2_span span, double share)
{
    struct crumb kind = {top->occurrence.category, top->shown_category, .in_call = top->in_call};
    return crumbs_add(crumbs, kind, span, share);
}

static inline bool is_in_column(const struct lane *lane, double time)
{
    return lane->crumbs && axis_position(lane->merges, time) <= lane->crumbs->edge;
}

static bool merge_top(struct lane *lane, const struct lane_rules *rules, double until)
{
    return lane->merges && lane->parts_share < 1 &&
           (is_in_column(lane, until) || begin_column(lane, rules, until)) &&
           add_crumb(lane->crumbs, &lane->stack[lane->depth - 1],
                     (struct slog2_span){lane->now, until}, 1 - lane->parts_share);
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
    if (lane->part_count > 0)
        outer_shares(lane->parts, lane->part_count, min_double(lane->parts_share, 1), levels);
    for (size_t i = 0; i < lane->part_count; i++) {
        const struct preview_part *p = &lane->parts[i];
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
            if (!merge_top(lane, rules, until))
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

/* What `advance` does in a dense stretch without previews, with less ado. It may stop short. */
static inline void advance_in_column(struct lane *lane, double time)
{
    double now = lane->now;
    size_t depth = lane->depth;
    while (now < time && depth > 0) {
        const struct open_state *top = &lane->stack[depth - 1];
        double until = min_double(top->occurrence.span.end, time);
        if (until > now && !add_crumb(lane->crumbs, top, (struct slog2_span){now, until}, 1))
            break;
        now = max_double(until, now);
        depth -= now < time;
    }
    lane->now = now;
    lane->depth = depth;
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

/* If no deep state has the category, notes that the next will. */
static bool deep_stack_holds(struct lane *lane, int category)
{
    if (!lane->deep)
        lane->deep = must_allocate(1, sizeof *lane->deep);
    struct key key = {.c = (uint32_t)category};
    uint32_t first = key_table_find(lane->deep, key);
    if (first < lane->depth && lane->stack[first].occurrence.category == category)
        return true;
    key_table_must_put(lane->deep, key, (uint32_t)lane->depth);
    return false;
}

static bool shallow_stack_holds(const struct lane *lane, int category)
{
    for (size_t depth = lane->depth < SHALLOW ? lane->depth : SHALLOW; depth > 0; depth--)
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
    static const struct open_state nothing = {.shown = NONE, .shown_category = NONE};
    if (lane->part_count == 0 && is_in_column(lane, state->span.start))
        advance_in_column(lane, min_double(state->span.start, rules->range.end));
    if (lane->now < state->span.start)
        advance(lane, rules, state->span.start);
    /* One that ends sooner is no parent, and has no instant left that the new state won't take. */
    while (lane->depth > 0 && lane->stack[lane->depth - 1].occurrence.span.end < state->span.end)
        lane->depth--;

    must_reserve(lane->stack, lane->stack_room, lane->depth + 1);
    struct open_state *opened = &lane->stack[lane->depth];
    *opened = lane->depth > 0 ? opened[-1] : nothing;
    if (!opened->in_call)
        follow_polls(lane, rules, state);
    uint64_t kind = UINT64_C(1) << (state->category & 63);
    bool inside_own_kind = ((opened->kinds & kind) && shallow_stack_holds(lane, state->category)) ||
                           (lane->depth >= SHALLOW && deep_stack_holds(lane, state->category));
    opened->occurrence = *state;
    opened->kinds |= kind;
    opened->in_call |= is_call(rules, state->category);
    if (visible && (!lane->cut || opened->levels < lane->cut->depth)) {
        opened->shown = (int)lane->depth;
        opened->shown_category = state->category;
        opened->levels += lane->cut && adds_level(lane, rules, state);
    }
    lane->depth++;
    return inside_own_kind;
}

void lane_open_preview(struct lane *lane, const struct lane_rules *rules,
                       const struct slog2_preview *preview, bool visible)
{
    advance(lane, rules, preview->outline.span.start);
    spend_parts(lane, rules);
    lane->polls_in_a_row = 0;
    add_parts(lane, rules, preview, visible);
}

void lane_finish(struct lane *lane, const struct lane_rules *rules)
{
    advance(lane, rules, rules->range.end);
    spend_parts(lane, rules);
    spend_crumbs(lane, rules);
}
