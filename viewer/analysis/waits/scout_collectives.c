/* One call's wait for the other members of a collective call or a gate. */
#include "common/clock.h"
#include "viewer/analysis/waits/collectives.h"
#include "viewer/analysis/waits/gates.h"
#include "viewer/analysis/waits/roll_call.h"
#include "viewer/analysis/waits/scout.h"

/* How long a file whose previews hold no counts may be read from its start. */
#define OLD_FILE_SECONDS 0.025

static bool is_seated(const struct scout *scout, struct slog2_vertex vertex)
{
    return communicator_of(scout->seating, trace_line(scout->trace, vertex)) == scout->communicator;
}

static bool may_have(const struct scout *scout, const struct slog2_preview *preview,
                     bool (*is_wanted)(enum manner))
{
    bool found = preview->weight_count == 0;
    for (size_t i = 0; i < preview->weight_count && !found; i++)
        found = is_wanted(
            scout_manner_of(scout, slog2_weight_at(scout->trace->file, preview, i).category));
    return found;
}

static bool has_collectives(const struct slog2_preview *preview, void *context)
{
    return may_have(context, preview, is_collective) && is_seated(context, preview->outline.first);
}

static bool has_gates(const struct slog2_preview *preview, void *context)
{
    return may_have(context, preview, is_gate);
}

/* Joins the communicator's collectives from the call's start on, until its instance is whole. */
static enum verdict gather_instance(struct scout *scout, struct collectives *all, struct wait *wait)
{
    const struct occurrence *call = &wait->call;
    struct slog2_query *query = trace_query(
        scout->trace, (struct slog2_query_options){.range = {call->span.start, INFINITY},
                                                   .wants = has_collectives,
                                                   .context = scout});
    int own = NONE;
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (own == NONE || all->instances[own].absent > 0) &&
         (state = scout_next(scout, query, call->span.start, &allowance));) {
        if (!is_collective(scout_manner_of(scout, state->category)) ||
            !is_seated(scout, state->first))
            continue;
        struct occurrence other = trace_occurrence(scout->trace, state);
        int instance = collectives_join(all, &other, own == NONE);
        if (same_occurrence(&other, call))
            own = instance;
    }
    slog2_query_close(query);
    if (own == NONE)
        return VERDICT_SKIPPED;
    if (allowance >= 0)
        collectives_close(all);
    if (all->instances[own].is_skipped)
        return VERDICT_SKIPPED;
    return allowance >= 0 && collectives_judge(all, own, wait, false) ? VERDICT_NO_WAIT
                                                                      : VERDICT_TOO_FAR;
}

static bool call_roll(struct roll_call *roll)
{
    if (roll->reads_from_start)
        return roll_call_run(roll, clock_seconds() + OLD_FILE_SECONDS);
    while (!trace_gives_up(roll->trace))
        if (roll_call_run(roll, -INFINITY))
            return true;
    return false;
}

enum verdict wait_at_collective(struct scout *scout, struct wait *wait)
{
    struct seating seating = seating_of(scout->trace, scout->ranks);
    struct roll_call roll =
        roll_call_start(scout->trace, scout->types, &seating, wait->call.span.start);
    scout->seating = &seating;
    scout->communicator = communicator_of(&seating, wait->call.line);
    enum verdict verdict = scout->communicator == NONE ? VERDICT_SKIPPED : VERDICT_TOO_FAR;
    if (scout->communicator != NONE && call_roll(&roll)) {
        struct collectives all = collectives_start(scout->types, &seating);
        verdict = gather_instance(scout, &all, wait);
        if (scout->types[wait->call.category].is_unfinished)
            *wait = wait_of_unfinished(&wait->call, collectives_laggard(&all, scout->communicator));
        collectives_free(&all);
    }
    roll_call_free(&roll);
    seating_free(&seating);
    scout->seating = NULL;
    return verdict;
}

enum verdict wait_at_gate(struct scout *scout, struct wait *wait)
{
    struct gates gates = gates_start(scout->trace, scout->ranks, scout->types);
    struct slog2_query *query = trace_query(
        scout->trace, (struct slog2_query_options){
                          .range = wait->call.span, .wants = has_gates, .context = scout});
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = scout_next(scout, query, wait->call.span.start, &allowance));) {
        if (state->category->topology != SLOG2_STATE ||
            !is_gate(scout_manner_of(scout, state->category)))
            continue;
        struct occurrence other = trace_occurrence(scout->trace, state);
        gates_join(&gates, &other);
    }
    slog2_query_close(query);
    bool is_known = gates_judge(&gates, wait) || allowance >= 0;
    gates_free(&gates);
    return is_known ? VERDICT_NO_WAIT : VERDICT_TOO_FAR;
}
