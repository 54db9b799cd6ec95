#include "viewer/analysis/waits/one_wait.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"
#include "viewer/analysis/info_text.h"
#include "viewer/analysis/waits/collectives.h"
#include "viewer/analysis/waits/gates.h"
#include "viewer/analysis/waits/roll_call.h"

enum { SEARCH_BYTES = 16 << 20, MOST_SENDS_TRIED = 8 };

/* How long a file whose previews hold no counts may be read from its start. */
#define OLD_FILE_SECONDS 0.025

struct probe {
    struct trace *trace;
    const struct timelines *shown, *ranks;
    struct call_type *types;
    int64_t bytes;
    int rank;                      /* whose states or arrows are wanted */
    const struct seating *seating; /* or whose collectives */
    int communicator;
};

/* The other end of one of the call's arrows. */
struct far_end {
    struct slog2_vertex vertex;
    bool is_send;
};

struct far_ends {
    struct far_end *items;
    size_t count, room;
};

static int rank_at(const struct probe *probe, struct slog2_vertex vertex)
{
    return timeline_of(probe->ranks, trace_line(probe->trace, vertex));
}

static enum manner manner_of(const struct probe *probe, const struct slog2_category *category)
{
    return probe->types[trace_category(probe->trace, category)].manner;
}

static bool has_own_states(const struct slog2_preview *preview, void *context)
{
    const struct probe *probe = context;
    return preview->outline.category->topology == SLOG2_STATE &&
           rank_at(probe, preview->outline.first) == probe->rank;
}

static bool has_own_arrows(const struct slog2_preview *preview, void *context)
{
    const struct probe *probe = context;
    return preview->outline.category->topology == SLOG2_ARROW &&
           (rank_at(probe, preview->outline.first) == probe->rank ||
            rank_at(probe, preview->outline.last) == probe->rank);
}

static bool is_seated(const struct probe *probe, struct slog2_vertex vertex)
{
    return communicator_of(probe->seating, trace_line(probe->trace, vertex)) == probe->communicator;
}

static bool may_have(const struct probe *probe, const struct slog2_preview *preview,
                     bool (*is_wanted)(enum manner))
{
    bool found = preview->weight_count == 0;
    for (size_t i = 0; i < preview->weight_count && !found; i++)
        found =
            is_wanted(manner_of(probe, slog2_weight_at(probe->trace->file, preview, i).category));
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

/* NULL at the end, and once the nodes that begin after `free_until` pass the allowance: those
 * around the start are few, and must be read. */
static const struct slog2_drawable *next_drawable(struct probe *probe, struct slog2_query *query,
                                                  double free_until, int64_t *allowance)
{
    for (const struct slog2_item *item;
         *allowance >= 0 && (item = trace_await(probe->trace, query));) {
        if (item->kind == SLOG2_ITEM_DRAWABLE)
            return &item->drawable;
        if (item->kind != SLOG2_ITEM_NODE)
            continue;
        probe->bytes += item->node.block.size;
        if (item->node.span.start > free_until)
            *allowance -= item->node.block.size;
    }
    return NULL;
}

/* The call around an arrow's end; its line is NONE if there is none. */
static struct occurrence call_around(struct probe *probe, struct far_end end)
{
    double time = end.vertex.time;
    int rank = rank_at(probe, end.vertex);
    struct occurrence found = {{-INFINITY, -INFINITY}, NONE, NONE};
    struct slog2_query *query =
        trace_query(probe->trace, (struct slog2_query_options){.range = {time, time}});
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = next_drawable(probe, query, time, &allowance));) {
        enum manner manner = manner_of(probe, state->category);
        if (manner == MANNER_NONE || rank == NONE || rank_at(probe, state->first) != rank)
            continue;
        struct occurrence call = trace_occurrence(probe->trace, state);
        if (found.line == NONE ||
            (!is_nested_call(&call, &found) &&
             !goes_to_earlier_call(end.is_send, probe->types[found.category].manner, manner)))
            found = call;
    }
    slog2_query_close(query);
    return found;
}

static bool holds_end(struct probe *probe, const struct occurrence *call, struct far_end end)
{
    double time = end.vertex.time;
    if (rank_at(probe, end.vertex) != probe->rank || !span_holds(call->span, time))
        return false;
    if (call->span.start < time && time < call->span.end)
        return true;
    struct occurrence around = call_around(probe, end);
    return same_occurrence(&around, call);
}

/* Returns whether it has found them all. */
static bool find_far_ends(struct probe *probe, const struct occurrence *call, struct far_ends *ends)
{
    struct slog2_query *query = trace_query(
        probe->trace, (struct slog2_query_options){
                          .range = call->span, .wants = has_own_arrows, .context = probe});
    bool sends = sends_blocking(probe->types[call->category].manner);
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *arrow;
         (arrow = next_drawable(probe, query, call->span.start, &allowance));) {
        struct far_end send = {arrow->first, true};
        struct far_end receive = {arrow->last, false};
        if (arrow->category->topology != SLOG2_ARROW ||
            rank_at(probe, send.vertex) == rank_at(probe, receive.vertex))
            continue;
        if (holds_end(probe, call, receive))
            must_append(ends->items, ends->count, ends->room) = send;
        else if (sends && holds_end(probe, call, send))
            must_append(ends->items, ends->count, ends->room) = receive;
    }
    slog2_query_close(query);
    return allowance >= 0;
}

static int latest_first(const void *left, const void *right)
{
    const struct far_end *a = left;
    const struct far_end *b = right;
    return (a->vertex.time < b->vertex.time) - (a->vertex.time > b->vertex.time);
}

static bool wait_for_messages(struct probe *probe, struct wait *wait)
{
    struct far_ends ends = {0};
    bool is_whole = find_far_ends(probe, &wait->call, &ends);
    if (ends.count > 1)
        qsort(ends.items, ends.count, sizeof *ends.items, latest_first);
    /* A call begins before the end that it holds, so the earlier ends soon cannot matter. */
    for (size_t i = 0;
         i < ends.count && i < MOST_SENDS_TRIED && ends.items[i].vertex.time >= wait->span.end;
         i++) {
        struct occurrence other = call_around(probe, ends.items[i]);
        if (other.line != NONE && ends.items[i].is_send)
            wait_extend(wait, WAIT_LATE_SENDER, &other);
        else if (other.line != NONE && is_late_receiver(probe->types, &wait->call, &other))
            wait_extend(wait, WAIT_LATE_RECEIVER, &other);
    }
    free(ends.items);
    return is_whole;
}

/* Returns whether the call receives anything, and so is the one that decides a probe's wait. */
static bool wait_for_messages_of(struct probe *probe, const struct occurrence *call,
                                 struct wait *wait, bool *is_whole)
{
    struct far_ends ends = {0};
    *is_whole &= find_far_ends(probe, call, &ends);
    size_t count = 0;
    size_t later = 0;
    for (size_t i = 0; i < ends.count; i++)
        if (ends.items[i].is_send) {
            later += ends.items[i].vertex.time > wait->call.span.end;
            ends.items[count++] = ends.items[i];
        }
    if (count > 1)
        qsort(ends.items, count, sizeof *ends.items, latest_first);
    /* The sends nearest to the probe's end are the ones that can have ended it. */
    for (size_t i = later > MOST_SENDS_TRIED ? later - MOST_SENDS_TRIED : 0;
         i < count && i < later + MOST_SENDS_TRIED && ends.items[i].vertex.time >= wait->span.end;
         i++) {
        struct occurrence send = call_around(probe, ends.items[i]);
        if (send.line != NONE)
            wait_extend_probe(wait, &send);
    }
    free(ends.items);
    return count > 0;
}

static enum verdict wait_in_blocking_probe(struct probe *probe, struct wait *wait)
{
    struct occurrence last = wait->call;
    struct slog2_query *query =
        trace_query(probe->trace, (struct slog2_query_options){.range = {last.span.end, INFINITY},
                                                               .wants = has_own_states,
                                                               .context = probe});
    int64_t allowance = SEARCH_BYTES;
    bool is_whole = true;
    int calls = 0;
    for (const struct slog2_drawable *state;
         is_whole && calls < MOST_CALLS_AFTER_PROBE &&
         (state = next_drawable(probe, query, wait->call.span.end, &allowance));) {
        if (manner_of(probe, state->category) == MANNER_NONE ||
            rank_at(probe, state->first) != probe->rank || state->span.start < wait->call.span.end)
            continue;
        struct occurrence call = trace_occurrence(probe->trace, state);
        if (is_nested_call(&call, &last))
            continue;
        last = call;
        calls++;
        int64_t before = probe->bytes;
        if (wait_for_messages_of(probe, &call, wait, &is_whole))
            break;
        allowance -= probe->bytes - before;
    }
    slog2_query_close(query);
    return is_whole && allowance >= 0 ? VERDICT_NO_WAIT : VERDICT_TOO_FAR;
}

/* Joins the communicator's collectives from the call's start on, until its instance is whole. */
static enum verdict gather_instance(struct probe *probe, struct collectives *all, struct wait *wait)
{
    const struct occurrence *call = &wait->call;
    struct slog2_query *query = trace_query(
        probe->trace, (struct slog2_query_options){.range = {call->span.start, INFINITY},
                                                   .wants = has_collectives,
                                                   .context = probe});
    int own = NONE;
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (own == NONE || all->instances[own].absent > 0) &&
         (state = next_drawable(probe, query, call->span.start, &allowance));) {
        if (!is_collective(manner_of(probe, state->category)) || !is_seated(probe, state->first))
            continue;
        struct occurrence other = trace_occurrence(probe->trace, state);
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

static enum verdict wait_at_collective(struct probe *probe, struct wait *wait)
{
    struct seating seating = seating_of(probe->trace, probe->ranks);
    struct roll_call roll =
        roll_call_start(probe->trace, probe->types, &seating, wait->call.span.start);
    probe->seating = &seating;
    probe->communicator = communicator_of(&seating, wait->call.line);
    enum verdict verdict = probe->communicator == NONE ? VERDICT_SKIPPED : VERDICT_TOO_FAR;
    if (probe->communicator != NONE && call_roll(&roll)) {
        struct collectives all = collectives_start(probe->types, &seating);
        verdict = gather_instance(probe, &all, wait);
        if (probe->types[wait->call.category].is_unfinished)
            *wait = wait_of_unfinished(&wait->call, collectives_laggard(&all, probe->communicator));
        collectives_free(&all);
    }
    roll_call_free(&roll);
    seating_free(&seating);
    probe->seating = NULL;
    return verdict;
}

static enum verdict wait_at_gate(struct probe *probe, struct wait *wait)
{
    struct gates gates = gates_start(probe->trace, probe->ranks, probe->types);
    struct slog2_query *query = trace_query(
        probe->trace, (struct slog2_query_options){
                          .range = wait->call.span, .wants = has_gates, .context = probe});
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = next_drawable(probe, query, wait->call.span.start, &allowance));) {
        if (state->category->topology != SLOG2_STATE || !is_gate(manner_of(probe, state->category)))
            continue;
        struct occurrence other = trace_occurrence(probe->trace, state);
        gates_join(&gates, &other);
    }
    slog2_query_close(query);
    bool is_known = gates_judge(&gates, wait) || allowance >= 0;
    gates_free(&gates);
    return is_known ? VERDICT_NO_WAIT : VERDICT_TOO_FAR;
}

static int recorded_peer(struct probe *probe, const struct occurrence *call)
{
    struct slog2_query *query = trace_query(
        probe->trace, (struct slog2_query_options){.range = {call->span.start, call->span.start}});
    int line = NONE;
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = next_drawable(probe, query, call->span.start, &allowance));) {
        struct occurrence other = trace_occurrence(probe->trace, state);
        int64_t peer;
        if (same_occurrence(&other, call) && info_number(state, "peer", &peer))
            line = line_of_rank(probe->ranks, peer);
    }
    slog2_query_close(query);
    return line;
}

static struct one_wait judge(struct probe *probe, const struct occurrence *call)
{
    const struct call_type *type = &probe->types[call->category];
    struct one_wait one = {VERDICT_NO_CALL, wait_of_none(call)};
    if (!can_wait(type->manner))
        return one;
    if (type->is_unfinished)
        one.wait = wait_of_unfinished(call, recorded_peer(probe, call));
    one.verdict = VERDICT_NO_WAIT;
    if (is_collective(type->manner))
        one.verdict = wait_at_collective(probe, &one.wait);
    else if (is_gate(type->manner) && !type->is_unfinished)
        one.verdict = wait_at_gate(probe, &one.wait);
    else if (type->manner == MANNER_PROBE && !type->is_unfinished && probe->trace->has_messages &&
             span_length(call->span) > 0)
        one.verdict = wait_in_blocking_probe(probe, &one.wait);
    if (one.verdict == VERDICT_NO_WAIT && !type->is_unfinished && probe->trace->has_messages &&
        !wait_for_messages(probe, &one.wait) && !is_collective(type->manner))
        one.verdict = VERDICT_TOO_FAR;

    if ((one.verdict == VERDICT_NO_WAIT || type->is_unfinished) && span_length(one.wait.span) > 0)
        one.verdict = VERDICT_WAITED;
    one.wait.timeline = timeline_of(probe->shown, call->line);
    one.wait.late_timeline = timeline_of(probe->shown, one.wait.cause.line);
    return one;
}

static struct probe probe_of(struct trace *trace, const struct timelines *timelines, int line)
{
    const struct timelines *ranks = process_timelines(trace, timelines);
    return (struct probe){trace, timelines, ranks, call_types(trace), .rank = ranks->of_line[line]};
}

struct one_wait one_wait_of(struct trace *trace, const struct timelines *timelines,
                            const struct occurrence *state, const struct occurrence *around,
                            size_t depth)
{
    if (state->line == NONE)
        return (struct one_wait){VERDICT_NO_CALL, wait_of_none(state)};
    struct probe probe = probe_of(trace, timelines, state->line);
    size_t at = 0;
    while (at < depth && probe.types[around[at].category].manner == MANNER_NONE)
        at++;
    struct one_wait one = judge(&probe, at < depth ? &around[at] : state);
    free(probe.types);
    return one;
}

struct one_wait one_wait_before(struct trace *trace, const struct timelines *timelines,
                                const struct occurrence *state)
{
    struct probe probe = probe_of(trace, timelines, state->line);
    struct slog2_query *query =
        trace_query(trace, (struct slog2_query_options){.range = {-INFINITY, state->span.start},
                                                        .backwards = true,
                                                        .wants = has_own_states,
                                                        .context = &probe});
    struct one_wait one = {VERDICT_NO_WAIT, wait_of_none(state)};
    const struct slog2_header *header = slog2_header(trace->file);
    int64_t allowance = SEARCH_BYTES + (int64_t)(header->max_depth + 1) * header->max_block_size;
    for (const struct slog2_drawable *earlier;
         one.verdict != VERDICT_WAITED &&
         (earlier = next_drawable(&probe, query, -INFINITY, &allowance));) {
        if (manner_of(&probe, earlier->category) <= MANNER_OTHER ||
            rank_at(&probe, earlier->first) != probe.rank || earlier->span.end > state->span.start)
            continue;
        struct occurrence call = trace_occurrence(trace, earlier);
        one = judge(&probe, &call);
        if (probe.bytes > SEARCH_BYTES)
            allowance = -1;
    }
    if (one.verdict != VERDICT_WAITED)
        one.verdict = allowance < 0 ? VERDICT_TOO_FAR : VERDICT_NO_WAIT;
    slog2_query_close(query);
    free(probe.types);
    return one;
}
