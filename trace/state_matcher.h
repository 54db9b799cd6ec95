/* Pairs enters with leaves. Each thread has one stack, across its communicators, and each instant
 * counts as self time of the state on top. */
#ifndef TRACE_STATE_MATCHER_H
#define TRACE_STATE_MATCHER_H

#include <stdbool.h>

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

void state_enter(struct state_matcher *matcher, struct state_stack *stack,
                 const struct event *enter);

/* Closes the innermost open state of that category and line; NULL if there is none. The result
 * lives until the stack's next enter. */
const struct open_state *state_leave(struct state_matcher *matcher, struct state_stack *stack,
                                     const struct event *leave);

/* Notes a mark or a message in the innermost state. */
void state_note(struct state_stack *stack, const struct event *event);

/* Brings the innermost state's self time up to `time`. */
static inline void state_stack_advance(struct state_stack *stack, double time)
{
    if (stack->depth > 0 && time > stack->now)
        stack->states[stack->depth - 1].self_time += time - stack->now;
    stack->now = time;
}

#endif
