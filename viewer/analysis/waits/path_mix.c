#include "viewer/analysis/waits/path_mix.h"

#include <stdlib.h>

#include "common/memory.h"

struct entered {
    double end;
    int category;
};

struct rank_stack {
    double now;
    struct entered *states;
    size_t depth, room;
    bool is_member, is_on_path;
};

static void fetch_hop(struct path_mix *mix)
{
    const struct hop *hop = mix->hops_left > 0 ? spill_get(mix->hops, --mix->hops_left) : NULL;
    mix->is_in_hop = false;
    mix->next_turn = hop ? hop->span.start : (double)INFINITY;
    if (hop)
        mix->hop = *hop;
}

struct path_mix path_mix_start(struct path_walk *walk)
{
    const struct wait_finder *finder = walk->journal->finder;
    const struct question *question = finder->question;
    struct path_mix mix = {
        .finder = finder,
        .hops = &walk->hops,
        .hops_left = walk->hops.count,
        .pass = pass_over(question->trace, question->range),
        .stacks = must_allocate((size_t)finder->ranks->count, sizeof *mix.stacks),
        .shares = must_allocate((size_t)question->trace->category_count + 1, sizeof *mix.shares)};
    for (int i = 0; i < finder->ranks->count; i++)
        mix.stacks[i].now = max_double(question->range.start, finder->ranks->items[i].facts.start);
    for (int line = 0; line < (int)question->trace->lines.count; line++)
        mix.stacks[finder->ranks->of_line[line]].is_member |= is_member_line(question, line);
    mix.pass.done = walk->hops.count == 0;
    fetch_hop(&mix);
    return mix;
}

void path_mix_free(struct path_mix *mix)
{
    for (int i = 0; mix->stacks && i < mix->finder->ranks->count; i++)
        free(mix->stacks[i].states);
    free(mix->stacks);
    free(mix->shares);
    pass_free(&mix->pass);
}

static void spend(struct path_mix *mix, struct rank_stack *stack, int category, double until)
{
    struct slog2_span span = {stack->now, until};
    double length = span_length(span);
    if (!(length > 0))
        return;
    struct path_share *share = &mix->shares[category];
    stack->now = until;
    if (stack->is_member)
        share->on_members += length;
    if (!stack->is_on_path)
        return;
    share->on_path += length;
    if (length > span_length(share->longest.span))
        share->longest =
            (struct stretch){span, mix->finder->question->timelines->of_line[mix->hop.line]};
}

static void advance(struct path_mix *mix, struct rank_stack *stack, double time)
{
    for (; stack->depth > 0; stack->depth--) {
        const struct entered *top = &stack->states[stack->depth - 1];
        spend(mix, stack, top->category, min_double(top->end, time));
        if (top->end > time)
            return;
    }
    spend(mix, stack, mix->finder->question->trace->category_count, time);
}

static void follow_path(struct path_mix *mix, double time)
{
    while (mix->next_turn <= time) {
        struct rank_stack *stack = &mix->stacks[mix->finder->ranks->of_line[mix->hop.line]];
        advance(mix, stack, mix->next_turn);
        stack->is_on_path = mix->is_in_hop = !mix->is_in_hop;
        if (mix->is_in_hop)
            mix->next_turn = mix->hop.span.end;
        else
            fetch_hop(mix);
    }
}

static void enter(struct path_mix *mix, struct occurrence state)
{
    struct rank_stack *stack = &mix->stacks[mix->finder->ranks->of_line[state.line]];
    follow_path(mix, state.span.start);
    advance(mix, stack, state.span.start);
    const struct entered *top = stack->depth > 0 ? &stack->states[stack->depth - 1] : NULL;
    if (!top || mix->finder->types[top->category].manner == MANNER_NONE ||
        state.span.end > top->end)
        must_append(stack->states, stack->depth, stack->room) =
            (struct entered){state.span.end, state.category};
}

double path_mix_run(struct path_mix *mix, double deadline)
{
    const struct question *question = mix->finder->question;
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&mix->pass, deadline));) {
        if (drawable->category->topology != SLOG2_STATE)
            continue;
        struct occurrence state = trace_occurrence(question->trace, drawable);
        if (state.line != NONE)
            enter(mix, state);
    }
    if (mix->pass.done) {
        double end = min_double(question->range.end, question->trace->span.end);
        follow_path(mix, end);
        for (int i = 0; i < mix->finder->ranks->count; i++)
            advance(mix, &mix->stacks[i], end);
    }
    return pass_progress(&mix->pass);
}

int path_mix_member_count(const struct path_mix *mix)
{
    int count = 0;
    for (int i = 0; i < mix->finder->ranks->count; i++)
        count += mix->stacks[i].is_member;
    return count;
}

double path_mix_mean_absence(const struct path_mix *mix, struct slog2_span span)
{
    const struct timelines *ranks = mix->finder->ranks;
    double sum = 0;
    for (int i = 0; i < ranks->count; i++)
        if (mix->stacks[i].is_member)
            sum += clamp_double(ranks->items[i].facts.start, span.start, span.end) - span.start;
    return sum / max_int(path_mix_member_count(mix), 1);
}
