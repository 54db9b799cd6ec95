#include "trace/state_matcher.h"

#include <stdlib.h>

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

bool state_raise(const struct state_matcher *matcher, struct state_stack *stack,
                 const struct event *leave)
{
    size_t depth = matcher->open_counts[leave->category] > 0 ? stack->depth : 0;
    while (depth > 0 && !state_ends_with(&stack->states[depth - 1], leave))
        depth--;
    if (depth == 0)
        return false;
    state_stack_advance(stack, leave->time);
    struct open_state ended = stack->states[depth - 1];
    memmove(&stack->states[depth - 1], &stack->states[depth],
            (stack->depth - depth) * sizeof ended);
    stack->states[stack->depth - 1] = ended;
    return true;
}
