#include "viewer/analysis/waits/finder.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/info_text.h"

/* With this many calls held behind it, a collective stops waiting for an absent rank. */
enum { MOST_HELD = 1 << 18 };
enum { CALLS_BETWEEN_LOOKS = 4096 };

struct wait_finder *wait_finder_start(const struct question *question, struct wait_sink sink)
{
    struct trace *trace = question->trace;
    struct wait_finder *finder = must_allocate(1, sizeof *finder);
    const struct occurrence nothing = {{-INFINITY, -INFINITY}, NONE, NONE};
    *finder = (struct wait_finder){.question = question,
                                   .sink = sink,
                                   .ranks = process_timelines(trace, question->timelines),
                                   .types = call_types(trace),
                                   .now = -INFINITY,
                                   .horizon = question->range.end,
                                   .last_state = nothing};
    finder->calls = must_allocate((size_t)finder->ranks->count, sizeof *finder->calls);
    for (int i = 0; i < finder->ranks->count; i++)
        finder->calls[i] = (struct rank_calls){.current.call = nothing,
                                               .previous.call = nothing,
                                               .alarm_time = -INFINITY,
                                               .waited_until = -INFINITY};
    finder->seating = seating_of(trace, finder->ranks);
    finder->gates = gates_start(trace, finder->ranks, finder->types);
    finder->roll_call =
        roll_call_start(trace, finder->types, &finder->seating, question->range.start);
    if (!trace->has_mpi)
        finder->stage = FINDER_DONE;
    return finder;
}

void wait_finder_free(struct wait_finder *finder)
{
    if (!finder)
        return;
    for (int i = 0; i < finder->ranks->count; i++) {
        arrows_drop_ends(&finder->calls[i]);
        probes_close(&finder->calls[i], INFINITY);
    }
    for (size_t i = 0; i < finder->held.count; i++)
        free(finder->held.entries[i].item);
    free(finder->held.entries);
    free(finder->alarms.entries);
    pass_free(&finder->pass);
    collectives_free(&finder->collectives);
    gates_free(&finder->gates);
    roll_call_free(&finder->roll_call);
    seating_free(&finder->seating);
    free(finder->calls);
    free(finder->types);
    free(finder);
}

struct held_call *wait_finder_hold(struct wait_finder *finder, struct recent_call *recent)
{
    if (recent->held)
        return recent->held;
    struct held_call *held = malloc(sizeof *held);
    /* Of calls that end together, one that began later may be what the other waited for. */
    struct heap_entry entry = {recent->call.span.end, -recent->call.span.start,
                               finder->held_count++, held};
    if (!held || !heap_push(&finder->held, entry))
        out_of_memory();
    *held = (struct held_call){wait_of_none(&recent->call), 0, NONE, false};
    return recent->held = held;
}

void wait_finder_give(struct wait_finder *finder, struct wait *wait)
{
    const struct question *question = finder->question;
    struct rank_calls *rank = &finder->calls[finder->ranks->of_line[wait->call.line]];
    wait->span = span_clip(wait->span, question->range);
    wait->span.start = max_double(wait->span.start, rank->waited_until); /* calls may overlap */
    if (!(span_length(wait->span) > 0))
        return;
    rank->waited_until = wait->span.end;
    wait->timeline = timeline_of(question->timelines, wait->call.line);
    wait->late_timeline = timeline_of(question->timelines, wait->cause.line);
    finder->has_estimates |= wait->kind == WAIT_LATE_BROADCAST || wait->kind == WAIT_EARLY_REDUCE;
    finder->sink.take(finder->sink.context, wait);
}

static void leave_instance(struct wait_finder *finder, const struct held_call *held)
{
    const struct instance *instance = &finder->collectives.instances[held->instance];
    if (finder->sink.meet && instance->type.manner == MANNER_ALL && !instance->is_skipped)
        finder->sink.meet(finder->sink.context, held->wait.call.line, instance->communicator,
                          instance->number);
    collectives_leave(&finder->collectives, held->instance);
}

/* The gates are the two instances of a communicator of their own. */
static void give_at_gate(struct wait_finder *finder, struct wait *wait, enum manner manner)
{
    bool was_barrier = gates_judge(&finder->gates, wait);
    wait_finder_give(finder, wait);
    if (was_barrier && finder->sink.meet)
        finder->sink.meet(finder->sink.context, wait->call.line, finder->seating.communicator_count,
                          manner == MANNER_FINALIZE);
}

/* Returns false if the first held call needs more of the trace. */
static bool give_first(struct wait_finder *finder)
{
    struct held_call *held = finder->held.entries[0].item;
    bool forced = finder->held.count > MOST_HELD;
    struct rank_calls *rank = &finder->calls[finder->ranks->of_line[held->wait.call.line]];
    if (held->is_open_probe)
        probes_close(rank, forced ? (double)INFINITY : finder->now);
    if (held->open_sends > 0 || held->is_open_probe ||
        (held->instance != NONE &&
         !collectives_judge(&finder->collectives, held->instance, &held->wait, forced)))
        return false;
    heap_pop(&finder->held);
    enum manner manner = finder->types[held->wait.call.category].manner;
    if (is_gate(manner))
        give_at_gate(finder, &held->wait, manner);
    else
        wait_finder_give(finder, &held->wait);
    if (held->instance != NONE)
        leave_instance(finder, held);

    if (rank->current.held == held)
        rank->current.held = NULL;
    if (rank->previous.held == held)
        rank->previous.held = NULL;
    free(held);
    return true;
}

static bool is_due(const struct heap *heap, double now)
{
    return heap->count > 0 && heap->entries[0].first < now;
}

/* A backlog is given a little at a time, so that no step is long. */
static void advance(struct wait_finder *finder, double time)
{
    finder->now = max_double(finder->now, time);
    while (is_due(&finder->alarms, finder->now))
        arrows_place_ends(finder, heap_pop(&finder->alarms));
    for (int i = 0; i < CALLS_BETWEEN_LOOKS && is_due(&finder->held, finder->now); i++)
        if (!give_first(finder))
            break;
}

static void begin_call(struct wait_finder *finder, struct rank_calls *rank,
                       const struct occurrence *call, const struct slog2_drawable *drawable)
{
    const struct call_type *type = &finder->types[call->category];
    rank->previous = rank->current;
    rank->current = (struct recent_call){*call, NULL};
    rank->is_stuck = type->is_unfinished && can_wait(type->manner);
    if (rank->is_stuck) {
        int64_t peer;
        rank->peer_line =
            info_number(drawable, "peer", &peer) ? line_of_rank(finder->ranks, peer) : NONE;
    } else if (call->span.start <= finder->question->range.end && can_wait(type->manner)) {
        finder->horizon = max_double(finder->horizon, call->span.end);
    }
    if (rank->ends.count > 0)
        arrows_place_ends(finder, rank);
    if (rank->probes)
        probes_take_call(rank, finder->now);
    if (finder->question->trace->categories[call->category].class == CALL_POLL)
        polling_take(finder, rank);
    else
        rank->polls_in_a_row = 0;
}

static void take_state(struct wait_finder *finder, const struct slog2_drawable *drawable)
{
    struct occurrence state = trace_occurrence(finder->question->trace, drawable);
    if (state.line == NONE)
        return;
    bool in_range = state.span.start <= finder->question->range.end;
    if (state.span.end > finder->last_state.span.end && in_range &&
        is_member_line(finder->question, state.line))
        finder->last_state = state;
    enum manner manner = finder->types[state.category].manner;
    if (manner == MANNER_NONE)
        return;

    struct rank_calls *rank = &finder->calls[finder->ranks->of_line[state.line]];
    bool is_nested = is_nested_call(&state, &rank->current.call);
    if (!is_nested)
        begin_call(finder, rank, &state, drawable);

    /* One inside another call has no wait of its own, but others may wait for it. */
    bool has_own_wait = in_range && !is_nested && !rank->is_stuck;
    if (manner == MANNER_PROBE && has_own_wait && finder->question->trace->has_messages)
        probes_open(rank, wait_finder_hold(finder, &rank->current));
    if (is_gate(manner)) {
        gates_join(&finder->gates, &state);
        if (has_own_wait)
            wait_finder_hold(finder, &rank->current);
    }
    int instance =
        is_collective(manner) ? collectives_join(&finder->collectives, &state, in_range) : NONE;
    if (instance != NONE && has_own_wait)
        wait_finder_hold(finder, &rank->current)->instance = instance;
    else if (instance != NONE)
        collectives_leave(&finder->collectives, instance);
}

static void end_of_trace(struct wait_finder *finder)
{
    finder->now = INFINITY;
    for (int i = 0; i < finder->ranks->count; i++)
        arrows_place_ends(finder, &finder->calls[i]);
    collectives_close(&finder->collectives);
}

/* Returns whether it has read all that it needs. */
static bool read_on(struct wait_finder *finder, double deadline)
{
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&finder->pass, deadline));) {
        advance(finder, drawable->span.start);
        if (finder->now > finder->horizon && finder->held.count == 0)
            return true;
        if (drawable->category->topology == SLOG2_STATE)
            take_state(finder, drawable);
        else if (drawable->category->topology == SLOG2_ARROW)
            arrows_take(finder, drawable);
    }
    if (finder->pass.done)
        end_of_trace(finder);
    return finder->pass.done;
}

static bool give_rest(struct wait_finder *finder, double deadline)
{
    for (unsigned given = 1; finder->held.count > 0 && give_first(finder); given++)
        if (given % CALLS_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return false;
    stuck_give_waits(finder);
    pass_free(&finder->pass);
    return true;
}

double wait_finder_run(struct wait_finder *finder, double deadline)
{
    const struct question *question = finder->question;
    if (finder->stage == FINDER_COUNTING && roll_call_run(&finder->roll_call, deadline)) {
        finder->collectives = collectives_start(finder->types, &finder->seating);
        finder->pass =
            pass_over(question->trace, (struct slog2_span){question->range.start, INFINITY});
        finder->stage = FINDER_READING;
        if (clock_seconds() > deadline)
            return 0;
    }
    if (finder->stage == FINDER_READING && read_on(finder, deadline))
        finder->stage = FINDER_GIVING;
    if (finder->stage == FINDER_GIVING && give_rest(finder, deadline))
        finder->stage = FINDER_DONE;
    if (finder->stage == FINDER_DONE)
        return 1;
    struct slog2_span range = span_clip(question->range, question->trace->span);
    return clamp_double((finder->now - range.start) / span_length(range), 0, 0.999);
}
