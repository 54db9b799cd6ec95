#include "convert/plain_events.h"

#include "common/limits.h"
#include "convert/residue.h"

/* A stack's room doubles, so it is full at the limit, and that enter is left to pairing.c. */
_Static_assert((MOST_OPEN_STATES & (MOST_OPEN_STATES - 1)) == 0, "a power of two");

/* Returns where the next drawable goes. It is kept out of the loop, which needs the registers. */
static __attribute__((noinline)) struct pair *take_message(struct pairing *pairing,
                                                           const struct line_definition *line,
                                                           const struct event *event,
                                                           struct pair *next)
{
    struct matched_message message;
    if (!message_match(&pairing->messages, line->endpoint, event, &message))
        return next;
    if (message.send_line != EARLIER_LINE && message.receive_line != EARLIER_LINE)
        *next++ = pairing_draw_message(pairing, &message);
    else
        residue_add_event(pairing->residue, event);
    return next;
}

/* This and the next change nothing if they return false. */
static inline bool take_enter(struct pairing *pairing, struct state_stack *stack,
                              const struct event *event)
{
    if (event->info_size > 0 || stack->depth == stack->room)
        return false;
    state_push(&pairing->states, stack, event);
    return true;
}

static inline bool take_leave(struct pairing *pairing, const struct line_definition *line,
                              struct state_stack *stack, const struct event *event,
                              struct pair *drawable)
{
    if (stack->depth == 0)
        return false;
    const struct open_state *top = &stack->states[stack->depth - 1];
    double time = event->time;
    if (!state_ends_with(top, event) || (top->info_size | event->info_size) > 0 ||
        time < top->start)
        return false;
    *drawable =
        (struct pair){{top->start, time},
                      {line->id, line->id},
                      .self_time = top->self_time + (max_double(time, stack->now) - stack->now),
                      .category = pairing->log.definitions.categories[event->category].index};
    pairing->drawn_end = max_double(pairing->drawn_end, time);
    pairing->states.open_counts[event->category]--;
    stack->depth--;
    stack->now = time;
    return true;
}

size_t take_plain_events(struct pairing *pairing, const struct event *events, size_t count)
{
    struct relay *relay = pairing->conversion->relay;
    const struct line_definition *lines = pairing->log.definitions.lines;
    struct state_stack *stacks = pairing->states.stacks;
    struct pair *next = &relay->pairs[relay->count];
    const struct pair *full = &relay->pairs[RELAY_BATCH];
    const struct event *event = events;
    for (; event < events + count; event++) {
        const struct line_definition *line = &lines[event->line];
        struct state_stack *stack = &stacks[line->stack];
        if (residue_must_greet(stack))
            break;
        if (event->kind == EVENT_ENTER) {
            if (!take_enter(pairing, stack, event))
                break;
        } else if (event->kind == EVENT_LEAVE && next < full) {
            if (!take_leave(pairing, line, stack, event, next))
                break;
            next++;
        } else if ((event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE) && next < full) {
            state_note(stack, event);
            next = take_message(pairing, line, event, next);
        } else {
            break;
        }
        pairing->end = max_double(pairing->end, event->time);
    }
    relay->count = (size_t)(next - relay->pairs);
    return (size_t)(event - events);
}
