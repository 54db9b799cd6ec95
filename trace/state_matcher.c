#include "trace/state_matcher.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void state_matcher_free(struct state_matcher *matcher)
{
    for (size_t i = 0; i < matcher->stack_count; i++)
        free(matcher->stacks[i].states);
    free(matcher->stacks);
    free(matcher->open_counts);
}

void state_matcher_expect(struct state_matcher *matcher, size_t stacks, size_t categories)
{
    while (matcher->stack_count < stacks)
        must_append(matcher->stacks, matcher->stack_count, matcher->stack_room) =
            (struct state_stack){0};
    while (matcher->category_count < categories)
        must_append(matcher->open_counts, matcher->category_count, matcher->category_room) = 0;
}

void state_enter(struct state_matcher *matcher, struct state_stack *stack,
                 const struct event *enter)
{
    state_stack_advance(stack, enter->time);
    if (stack->depth > 0)
        stack->states[stack->depth - 1].is_eventful = true;
    must_reserve(stack->states, stack->room, stack->depth + 1);
    struct open_state *state = &stack->states[stack->depth++];
    state->start = enter->time;
    state->self_time = 0;
    state->category = enter->category;
    state->line = enter->line;
    state->is_eventful = state->has_peer = false;
    state->info_size = enter->info_size < MOST_EVENT_INFO ? enter->info_size : MOST_EVENT_INFO;
    if (state->info_size > 0)
        memcpy(state->info, enter->info, state->info_size);
    matcher->open_counts[enter->category]++;
}

const struct open_state *state_leave(struct state_matcher *matcher, struct state_stack *stack,
                                     const struct event *leave)
{
    size_t depth = matcher->open_counts[leave->category] > 0 ? stack->depth : 0;
    while (depth > 0 && (stack->states[depth - 1].category != leave->category ||
                         stack->states[depth - 1].line != leave->line))
        depth--;
    if (depth == 0)
        return NULL;
    state_stack_advance(stack, leave->time);
    matcher->open_counts[leave->category]--;
    /* A user's states may overlap, so the one that ends need not be on top. */
    if (depth < stack->depth) {
        struct open_state ended = stack->states[depth - 1];
        memmove(&stack->states[depth - 1], &stack->states[depth],
                (stack->depth - depth) * sizeof ended);
        stack->states[stack->depth - 1] = ended;
    }
    return &stack->states[--stack->depth];
}

void state_note(struct state_stack *stack, const struct event *event)
{
    if (stack->depth == 0)
        return;
    struct open_state *state = &stack->states[stack->depth - 1];
    state->is_eventful = true;
    if (event->kind != EVENT_MARK) {
        state->has_peer = true;
        state->peer = event->peer;
        state->tag = event->tag;
    }
}
