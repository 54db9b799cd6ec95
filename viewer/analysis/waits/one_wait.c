#include "viewer/analysis/waits/one_wait.h"

#include <stdlib.h>

#include "viewer/analysis/info_text.h"
#include "viewer/analysis/waits/scout.h"

static int recorded_peer(struct scout *scout, const struct occurrence *call)
{
    struct slog2_query *query = trace_query(
        scout->trace, (struct slog2_query_options){.range = {call->span.start, call->span.start}});
    int line = NONE;
    int64_t allowance = SEARCH_BYTES;
    for (const struct slog2_drawable *state;
         (state = scout_next(scout, query, call->span.start, &allowance));) {
        struct occurrence other = trace_occurrence(scout->trace, state);
        int64_t peer;
        if (same_occurrence(&other, call) && info_number(state, "peer", &peer))
            line = line_of_rank(scout->ranks, peer);
    }
    slog2_query_close(query);
    return line;
}

static struct one_wait judge(struct scout *scout, const struct occurrence *call)
{
    const struct call_type *type = &scout->types[call->category];
    struct one_wait one = {VERDICT_NO_CALL, wait_of_none(call)};
    if (!can_wait(type->manner))
        return one;
    if (type->is_unfinished)
        one.wait = wait_of_unfinished(call, recorded_peer(scout, call));
    one.verdict = VERDICT_NO_WAIT;
    if (is_collective(type->manner))
        one.verdict = wait_at_collective(scout, &one.wait);
    else if (is_gate(type->manner) && !type->is_unfinished)
        one.verdict = wait_at_gate(scout, &one.wait);
    else if (type->manner == MANNER_PROBE && !type->is_unfinished && scout->trace->has_messages &&
             span_length(call->span) > 0)
        one.verdict = wait_in_blocking_probe(scout, &one.wait);
    if (one.verdict == VERDICT_NO_WAIT && !type->is_unfinished && scout->trace->has_messages &&
        !wait_for_messages(scout, &one.wait) && !is_collective(type->manner))
        one.verdict = VERDICT_TOO_FAR;

    if ((one.verdict == VERDICT_NO_WAIT || type->is_unfinished) && span_length(one.wait.span) > 0)
        one.verdict = VERDICT_WAITED;
    one.wait.timeline = timeline_of(scout->shown, call->line);
    one.wait.late_timeline = timeline_of(scout->shown, one.wait.cause.line);
    return one;
}

static struct scout scout_of(struct trace *trace, const struct timelines *timelines, int line)
{
    const struct timelines *ranks = process_timelines(trace, timelines);
    return (struct scout){trace, timelines, ranks, call_types(trace), .rank = ranks->of_line[line]};
}

struct one_wait one_wait_of(struct trace *trace, const struct timelines *timelines,
                            const struct occurrence *state, const struct occurrence *around,
                            size_t depth)
{
    if (state->line == NONE)
        return (struct one_wait){VERDICT_NO_CALL, wait_of_none(state)};
    struct scout scout = scout_of(trace, timelines, state->line);
    size_t at = 0;
    while (at < depth && scout.types[around[at].category].manner == MANNER_NONE)
        at++;
    struct one_wait one = judge(&scout, at < depth ? &around[at] : state);
    free(scout.types);
    return one;
}

struct one_wait one_wait_before(struct trace *trace, const struct timelines *timelines,
                                const struct occurrence *state)
{
    struct scout scout = scout_of(trace, timelines, state->line);
    struct slog2_query *query =
        trace_query(trace, (struct slog2_query_options){.range = {-INFINITY, state->span.start},
                                                        .backwards = true,
                                                        .wants = has_own_states,
                                                        .context = &scout});
    struct one_wait one = {VERDICT_NO_WAIT, wait_of_none(state)};
    const struct slog2_header *header = slog2_header(trace->file);
    int64_t allowance = SEARCH_BYTES + (int64_t)(header->max_depth + 1) * header->max_block_size;
    for (const struct slog2_drawable *earlier;
         one.verdict != VERDICT_WAITED &&
         (earlier = scout_next(&scout, query, -INFINITY, &allowance));) {
        if (scout_manner_of(&scout, earlier->category) <= MANNER_OTHER ||
            scout_rank_at(&scout, earlier->first) != scout.rank ||
            earlier->span.end > state->span.start)
            continue;
        struct occurrence call = trace_occurrence(trace, earlier);
        one = judge(&scout, &call);
        if (scout.bytes > SEARCH_BYTES)
            allowance = -1;
    }
    if (one.verdict != VERDICT_WAITED)
        one.verdict = allowance < 0 ? VERDICT_TOO_FAR : VERDICT_NO_WAIT;
    slog2_query_close(query);
    free(scout.types);
    return one;
}
