/* What a slab of time cannot pair by itself, in the order in which the first process must take it:
 * leaves of states from earlier slabs, ends of messages that cross an edge, and states left open.
 *
 * A slab's stacks start with a floor, which stands for all that was open before. It gathers the
 * self time, and the messages, that belong to the innermost of those states. */
#ifndef CONVERT_RESIDUE_H
#define CONVERT_RESIDUE_H

#include <math.h>

#include "convert/bundle.h"
#include "convert/pairing.h"

/* Starts zeroed. */
struct residue {
    struct bundle entries;
    double *last_leaves; /* by stack, among the polls that it has passed on */
    size_t stack_count, stack_room;
};

void residue_free(struct residue *residue);

/* Call when there are new stacks. */
void residue_expect(struct pairing *pairing);

/* Whether the stack's events must go to residue_greet first. */
static inline bool residue_must_greet(const struct state_stack *stack)
{
    return isnan(stack->now);
}

/* Returns whether it has taken the event, which may go on with a run of polls from before. */
bool residue_greet(struct pairing *pairing, uint32_t stack, const struct event *event);

/* The stack's time must be that of the leave. */
void residue_add_leave(struct pairing *pairing, uint32_t stack, const struct event *leave);
void residue_add_event(struct residue *residue, const struct event *event);

/* At the slab's end: adds all that is open. */
void residue_close(struct pairing *pairing);

/* In the first process, for each later slab in turn: takes the rest of the bundle. */
bool residue_settle(struct pairing *pairing, struct bundle *entries);

#endif
