/* Pairs enters with leaves. Each thread has one stack, across its communicators, and each instant
 * counts as self time of the state on top. */
#ifndef TRACE_STATE_MATCHER_H
#define TRACE_STATE_MATCHER_H

#include <string.h>

#include "common/memory.h"
#include "trace/event.h"

struct open_state {
    double start, self_time;
    uint32_t category, line;
    bool is_eventful; /* another state, a mark or a message is inside it */
    bool has_peer;    /* from the last message directly inside it */
    struct endpoint peer;
    int32_t tag;
    uint32_t info_size;
    uint8_t info[MOST_EVENT_INFO];
};

struct state_stack {
    struct open_state *states;
    size_t depth, room;
    double now;
};

/* Starts zeroed. */
struct state_matcher {
    struct state_stack *stacks;
    size_t stack_count, stack_room;
    size_t *open_counts; /* by category, so that a stray leave needs no search */
    size_t category_count, category_room;
};

void state_matcher_free(struct state_matcher *matcher);

/* Makes room for this many threads and categories. */
void state_matcher_expect(struct state_matcher *matcher, size_t stacks, size_t categories);

/* Brings the innermost state's self time up to `time`. */
static inline void state_stack_advance(struct state_stack *stack, double time)
{
    if (stack->depth > 0 && time > stack->now)
        stack->states[stack->depth - 1].self_time += time - stack->now;
    stack->now = time;
}

/* state_enter for a stack that has room, and without the info. */
static inline struct open_state *state_push(struct state_matcher *matcher,
                                            struct state_stack *stack, const struct event *enter)
{
    state_stack_advance(stack, enter->time);
    if (stack->depth > 0)
        stack->states[stack->depth - 1].is_eventful = true;
    struct open_state *state = &stack->states[stack->depth++];
    state->start = enter->time;
    state->self_time = 0;
    state->category = enter->category;
    state->line = enter->line;
    state->is_eventful = state->has_peer = false;
    state->info_size = 0;
    matcher->open_counts[enter->category]++;
    return state;
}

static inline void state_enter(struct state_matcher *matcher, struct state_stack *stack,
                               const struct event *enter)
{
    must_reserve(stack->states, stack->room, stack->depth + 1);
    struct open_state *state = state_push(matcher, stack, enter);
    state->info_size = enter->info_size < MOST_EVENT_INFO ? enter->info_size : MOST_EVENT_INFO;
    if (state->info_size > 0)
        memcpy(state->info, enter->info, state->info_size);
}

static inline bool state_ends_with(const struct open_state *state, const struct event *leave)
{
    return state->category == leave->category && state->line == leave->line;
}

/* A user's states may overlap: moves the one that ends to the top. False if it is not open. */
bool state_raise(const struct state_matcher *matcher, struct state_stack *stack,
                 const struct event *leave);

/* Closes the innermost open state of that category and line; NULL if there is none. The result
 * lives until the stack's next enter. */
static inline const struct open_state *
state_leave(struct state_matcher *matcher, struct state_stack *stack, const struct event *leave)
{
    bool is_on_top = stack->depth > 0 && state_ends_with(&stack->states[stack->depth - 1], leave);
    if (!is_on_top && !state_raise(matcher, stack, leave))
        return NULL;
    state_stack_advance(stack, leave->time);
    matcher->open_counts[leave->category]--;
    return &stack->states[--stack->depth];
}

/* Notes a mark or a message in the innermost state. */
static inline void state_note(struct state_stack *stack, const struct event *event)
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

#endif
