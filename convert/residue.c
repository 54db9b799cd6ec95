#include "convert/residue.h"

enum entry_kind { ENTRY_EVENT, ENTRY_FLOOR, ENTRY_OPEN_STATE, ENTRY_POLL_RUN };

struct entry {
    enum entry_kind kind;
    uint32_t stack;
};

void residue_free(struct residue *residue)
{
    bundle_free(&residue->entries);
    free(residue->last_leaves);
}

void residue_expect(struct pairing *pairing)
{
    struct residue *residue = pairing->residue;
    while (residue->stack_count < pairing->states.stack_count) {
        pairing->states.stacks[residue->stack_count].now = NAN;
        must_append(residue->last_leaves, residue->stack_count, residue->stack_room) = INFINITY;
    }
}

static bool is_message(const struct event *event)
{
    return event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE;
}

/* Adding */

static void add(struct residue *residue, struct entry entry, const void *body, size_t size)
{
    BUNDLE_PUT(&residue->entries, entry);
    bundle_put(&residue->entries, body, size);
}

void residue_add_event(struct residue *residue, const struct event *event)
{
    add(residue, (struct entry){.kind = ENTRY_EVENT}, event, sizeof *event);
    if (!is_message(event))
        bundle_put(&residue->entries, event->info, event->info_size);
}

/* Its start is when it began to gather time, and NaN until then. No leave has its category. */
static struct open_state new_floor(double start)
{
    return (struct open_state){.start = start, .category = UINT32_MAX};
}

/* Whether a fold takes a poll depends on the polls before it, so only the first process can tell.
 */
static bool may_go_on_with_run(const struct pairing *pairing, uint32_t stack,
                               const struct event *event)
{
    return pairing->poll_runs &&
           (event->kind == EVENT_LEAVE ||
            (event->kind == EVENT_ENTER && pairing->treatments[event->category].is_folded &&
             event->time - pairing->residue->last_leaves[stack] < POLLING_GAP));
}

bool residue_greet(struct pairing *pairing, uint32_t stack, const struct event *event)
{
    struct state_stack *own = &pairing->states.stacks[stack];
    if (own->depth == 0 && may_go_on_with_run(pairing, stack, event)) {
        if (event->kind == EVENT_LEAVE)
            pairing->residue->last_leaves[stack] = event->time;
        residue_add_event(pairing->residue, event);
        return true;
    }
    if (own->depth == 0)
        must_append(own->states, own->depth, own->room) = new_floor(NAN);
    if (event->kind == EVENT_ENTER || event->kind == EVENT_LEAVE)
        own->states[0].start = own->now = event->time;
    return false;
}

static void add_floor(struct residue *residue, uint32_t stack, struct state_stack *own)
{
    add(residue, (struct entry){ENTRY_FLOOR, stack}, &own->states[0], sizeof own->states[0]);
    BUNDLE_PUT(&residue->entries, own->now);
    own->states[0] = new_floor(own->now);
}

void residue_add_leave(struct pairing *pairing, uint32_t stack, const struct event *leave)
{
    add_floor(pairing->residue, stack, &pairing->states.stacks[stack]);
    residue_add_event(pairing->residue, leave);
}

static void add_waiting_end(void *residue, const struct event *end)
{
    residue_add_event(residue, end);
}

void residue_close(struct pairing *pairing)
{
    struct residue *residue = pairing->residue;
    for (uint32_t stack = 0; stack < pairing->states.stack_count; stack++) {
        struct state_stack *own = &pairing->states.stacks[stack];
        if (own->depth > 0)
            add_floor(residue, stack, own);
        for (size_t i = 1; i < own->depth; i++)
            add(residue, (struct entry){ENTRY_OPEN_STATE, stack}, &own->states[i],
                sizeof own->states[i]);
        if (pairing->poll_runs && pairing->poll_runs[stack].all.calls > 0)
            add(residue, (struct entry){ENTRY_POLL_RUN, stack}, &pairing->poll_runs[stack],
                sizeof(struct poll_run));
    }
    message_matcher_list(&pairing->messages, add_waiting_end, residue);
}

/* Settling */

static bool settle_event(struct pairing *pairing, struct bundle *entries)
{
    struct event event;
    BUNDLE_TAKE(entries, event);
    if (is_message(&event))
        return pairing_match(pairing, &event);
    uint8_t info[MOST_EVENT_INFO];
    assert(event.info_size <= sizeof info);
    bundle_take(entries, info, event.info_size);
    event.info = info;
    return pairing_take(pairing, &event, 1);
}

static void settle_floor(struct pairing *pairing, uint32_t stack, struct bundle *entries)
{
    struct state_stack *own = &pairing->states.stacks[stack];
    struct open_state floor;
    double now;
    BUNDLE_TAKE(entries, floor);
    BUNDLE_TAKE(entries, now);
    pairing_end_poll_run(pairing, stack);
    if (!isnan(floor.start)) {
        state_stack_advance(own, floor.start);
        own->now = now;
    }
    if (own->depth == 0)
        return;
    struct open_state *innermost = &own->states[own->depth - 1];
    innermost->self_time += floor.self_time;
    innermost->is_eventful |= floor.is_eventful;
    if (floor.has_peer)
        state_note(own, &(struct event){.kind = EVENT_SEND, .peer = floor.peer, .tag = floor.tag});
}

static void settle_open_state(struct pairing *pairing, uint32_t stack, struct bundle *entries)
{
    struct state_stack *own = &pairing->states.stacks[stack];
    struct open_state state;
    BUNDLE_TAKE(entries, state);
    must_append(own->states, own->depth, own->room) = state;
    pairing->states.open_counts[state.category]++;
}

bool residue_settle(struct pairing *pairing, struct bundle *entries)
{
    while (bundle_has_more(entries)) {
        struct entry entry;
        BUNDLE_TAKE(entries, entry);
        if (entry.kind == ENTRY_FLOOR)
            settle_floor(pairing, entry.stack, entries);
        else if (entry.kind == ENTRY_OPEN_STATE)
            settle_open_state(pairing, entry.stack, entries);
        else if (entry.kind == ENTRY_POLL_RUN)
            BUNDLE_TAKE(entries, pairing->poll_runs[entry.stack]);
        else if (!settle_event(pairing, entries))
            return false;
    }
    return true;
}
