#include "viewer/analysis/clusters/tasks.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

struct open_task {
    double end;
    int node;
};

struct task_stack {
    struct open_task *items; /* in order of start; some may have ended */
    size_t count, room;
};

/* Where one state ends and the next starts, a receive is the first's and a send the second's. So
 * at one instant receives are settled, then states start, and then sends are settled. */
enum end { END_RECEIVE, END_SEND };

struct flight {
    struct counted_message message;
    int nodes[2]; /* by end; NONE until it is settled */
};

static bool is_user_state(const struct category *category)
{
    return category->topology == SLOG2_STATE && category->class == CALL_NONE &&
           !category->is_preview;
}

struct tasks tasks_start(const struct question *question, const struct kinship *families)
{
    const struct trace *trace = question->trace;
    struct tasks tasks = {
        .question = question,
        .families = families,
        .stacks = must_allocate((size_t)question->timelines->count, sizeof *tasks.stacks),
        .flows = flows_start(trace->category_count + 1),
    };
    for (int category = 0; category < trace->category_count; category++)
        tasks.has_states |= is_user_state(&trace->categories[category]);
    return tasks;
}

void tasks_free(struct tasks *tasks)
{
    for (int timeline = 0; timeline < tasks->question->timelines->count; timeline++)
        free(tasks->stacks[timeline].items);
    for (size_t i = 0; i < tasks->in_flight.count; i++)
        free(tasks->in_flight.entries[i].item);
    free(tasks->stacks);
    free(tasks->in_flight.entries);
    flows_free(&tasks->flows);
}

static int innermost_at(struct task_stack *stack, double time)
{
    while (stack->count > 0 && stack->items[stack->count - 1].end < time)
        stack->count--;
    return stack->count > 0 ? stack->items[stack->count - 1].node : 0;
}

/* States that have ended are swept out whenever the stack is full. */
static void open_task(struct task_stack *stack, struct slog2_span span, int node)
{
    if (stack->count == stack->room) {
        size_t open = 0;
        for (size_t i = 0; i < stack->count; i++)
            if (stack->items[i].end >= span.start)
                stack->items[open++] = stack->items[i];
        stack->count = open;
        must_reserve(stack->items, stack->room, 2 * open);
    }
    must_append(stack->items, stack->count, stack->room) = (struct open_task){span.end, node};
}

static struct heap_entry entry_for(struct flight *flight, enum end end)
{
    return (struct heap_entry){end == END_SEND ? flight->message.sent : flight->message.received,
                               end, 0, flight};
}

static void settle_next(struct tasks *tasks)
{
    struct heap_entry next = tasks->in_flight.entries[0];
    struct flight *flight = next.item;
    enum end end = next.second > 0 ? END_SEND : END_RECEIVE;
    enum end other = end == END_SEND ? END_RECEIVE : END_SEND;
    int timeline = end == END_SEND ? flight->message.sender : flight->message.receiver;
    flight->nodes[end] = innermost_at(&tasks->stacks[timeline], next.first);
    if (flight->nodes[other] == NONE) {
        heap_replace_least(&tasks->in_flight, entry_for(flight, other));
        return;
    }
    flows_add(&tasks->flows, flight->nodes[END_SEND], flight->nodes[END_RECEIVE], &flight->message);
    free(heap_pop(&tasks->in_flight));
}

static void settle_before(struct tasks *tasks, double time)
{
    while (tasks->in_flight.count > 0) {
        const struct heap_entry *next = tasks->in_flight.entries;
        if (next->first > time || (next->first == time && next->second > 0))
            return;
        settle_next(tasks);
    }
}

static void launch(struct tasks *tasks, const struct counted_message *message)
{
    struct flight *flight = must_copy(&(struct flight){*message, {NONE, NONE}}, 1, sizeof *flight);
    enum end earlier = message->sent < message->received ? END_SEND : END_RECEIVE;
    if (!heap_push(&tasks->in_flight, entry_for(flight, earlier)))
        out_of_memory();
}

void tasks_add(struct tasks *tasks, const struct slog2_drawable *drawable,
               const struct counted_message *message)
{
    if (!tasks->has_states)
        return;
    const struct trace *trace = tasks->question->trace;
    int category = trace_category(trace, drawable->category);
    settle_before(tasks, drawable->span.start);
    if (message)
        launch(tasks, message);
    int timeline =
        is_user_state(&trace->categories[category]) ? member_of(tasks->question, drawable) : NONE;
    if (timeline != NONE)
        open_task(&tasks->stacks[timeline], drawable->span, tasks->families[category].head + 1);
}

bool tasks_finish(struct tasks *tasks, double deadline)
{
    while (tasks->in_flight.count > 0) {
        settle_next(tasks);
        if (clock_seconds() > deadline)
            return false;
    }
    return true;
}
