/* One call's wait for the other ends of its messages. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/waits/scout.h"

enum { MOST_SENDS_TRIED = 8 };

/* The other end of one of the call's arrows. */
struct far_end {
    struct slog2_vertex vertex;
    bool is_send;
};

struct far_ends {
    struct far_end *items;
    size_t count, room;
};

static bool has_own_arrows(const struct slog2_preview *preview, void *context)
{
    const struct scout *scout = context;
    return preview->outline.category->topology == SLOG2_ARROW &&
           (scout_rank_at(scout, preview->outline.first) == scout->rank ||
            scout_rank_at(scout, preview->outline.last) == scout->rank);
}

/* The call around an arrow's end; its line is NONE if there is none. */
static struct occurrence call_around(struct scout *scout, struct far_end end)
{
    double time = end.vertex.time;
    int rank = scout_rank_at(scout, end.vertex);
    struct occurrence found = {{-INFINITY, -INFINITY}, NONE, NONE};
    struct slog2_query *query =
        trace_query(scout->trace, (struct slog2_query_options){.range = {time, time}});
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = scout_next(scout, query, time, &allowance));) {
        enum manner manner = scout_manner_of(scout, state->category);
        if (manner == MANNER_NONE || rank == NONE || scout_rank_at(scout, state->first) != rank)
            continue;
        struct occurrence call = trace_occurrence(scout->trace, state);
        if (found.line == NONE ||
            (!is_nested_call(&call, &found) &&
             !goes_to_earlier_call(end.is_send, scout->types[found.category].manner, manner)))
            found = call;
    }
    slog2_query_close(query);
    return found;
}

static bool holds_end(struct scout *scout, const struct occurrence *call, struct far_end end)
{
    double time = end.vertex.time;
    if (scout_rank_at(scout, end.vertex) != scout->rank || !span_holds(call->span, time))
        return false;
    if (call->span.start < time && time < call->span.end)
        return true;
    struct occurrence around = call_around(scout, end);
    return same_occurrence(&around, call);
}

/* Returns whether it has found them all. */
static bool find_far_ends(struct scout *scout, const struct occurrence *call, struct far_ends *ends)
{
    struct slog2_query *query = trace_query(
        scout->trace, (struct slog2_query_options){
                          .range = call->span, .wants = has_own_arrows, .context = scout});
    bool sends = sends_blocking(scout->types[call->category].manner);
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *arrow;
         (arrow = scout_next(scout, query, call->span.start, &allowance));) {
        struct far_end send = {arrow->first, true};
        struct far_end receive = {arrow->last, false};
        if (arrow->category->topology != SLOG2_ARROW ||
            scout_rank_at(scout, send.vertex) == scout_rank_at(scout, receive.vertex))
            continue;
        if (holds_end(scout, call, receive))
            must_append(ends->items, ends->count, ends->room) = send;
        else if (sends && holds_end(scout, call, send))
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

bool wait_for_messages(struct scout *scout, struct wait *wait)
{
    struct far_ends ends = {0};
    bool is_whole = find_far_ends(scout, &wait->call, &ends);
    if (ends.count > 1)
        qsort(ends.items, ends.count, sizeof *ends.items, latest_first);
    /* A call begins before the end that it holds, so the earlier ends soon cannot matter. */
    for (size_t i = 0;
         i < ends.count && i < MOST_SENDS_TRIED && ends.items[i].vertex.time >= wait->span.end;
         i++) {
        struct occurrence other = call_around(scout, ends.items[i]);
        if (other.line != NONE && ends.items[i].is_send)
            wait_extend(wait, WAIT_LATE_SENDER, &other);
        else if (other.line != NONE && is_late_receiver(scout->types, &wait->call, &other))
            wait_extend(wait, WAIT_LATE_RECEIVER, &other);
    }
    free(ends.items);
    return is_whole;
}

/* Returns whether the call receives anything, and so is the one that decides a probe's wait. */
static bool wait_for_messages_of(struct scout *scout, const struct occurrence *call,
                                 struct wait *wait, bool *is_whole)
{
    struct far_ends ends = {0};
    *is_whole &= find_far_ends(scout, call, &ends);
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
        struct occurrence send = call_around(scout, ends.items[i]);
        if (send.line != NONE)
            wait_extend_probe(wait, &send);
    }
    free(ends.items);
    return count > 0;
}

enum verdict wait_in_blocking_probe(struct scout *scout, struct wait *wait)
{
    struct occurrence last = wait->call;
    struct slog2_query *query =
        trace_query(scout->trace, (struct slog2_query_options){.range = {last.span.end, INFINITY},
                                                               .wants = has_own_states,
                                                               .context = scout});
    int64_t allowance = SEARCH_BYTES;
    bool is_whole = true;
    int calls = 0;
    for (const struct slog2_drawable *state;
         is_whole && calls < MOST_CALLS_AFTER_PROBE &&
         (state = scout_next(scout, query, wait->call.span.end, &allowance));) {
        if (scout_manner_of(scout, state->category) == MANNER_NONE ||
            scout_rank_at(scout, state->first) != scout->rank ||
            state->span.start < wait->call.span.end)
            continue;
        struct occurrence call = trace_occurrence(scout->trace, state);
        if (is_nested_call(&call, &last))
            continue;
        last = call;
        calls++;
        int64_t before = scout->bytes;
        if (wait_for_messages_of(scout, &call, wait, &is_whole))
            break;
        allowance -= scout->bytes - before;
    }
    slog2_query_close(query);
    return is_whole && allowance >= 0 ? VERDICT_NO_WAIT : VERDICT_TOO_FAR;
}
