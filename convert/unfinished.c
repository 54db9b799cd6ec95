#include "convert/unfinished.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/store.h"
#include "slog2/write/writer.h"

#define UNFINISHED_SUFFIX " (unfinished)"
#define PEER_FORMAT "peer=%d, tag=%d"

struct ending {
    struct conversion *conversion;
    const struct definitions *definitions;
    struct key_table lines_by_endpoint;
    int32_t (*indices)[2]; /* by category, without and with a peer; 0 until defined */
    double end;
};

static struct key endpoint_key(struct endpoint endpoint)
{
    return (struct key){.a = key_pair(endpoint.communicator, endpoint.rank)};
}

static int32_t world_rank_of(const struct ending *ending, struct endpoint peer)
{
    uint32_t line = key_table_find(&ending->lines_by_endpoint, endpoint_key(peer));
    return line != KEY_ABSENT ? ending->definitions->lines[line].world_rank : peer.rank;
}

static bool write_state(struct ending *ending, const struct open_state *state)
{
    struct slog2_writer *writer = ending->conversion->writer;
    int32_t *index = &ending->indices[state->category][state->has_peer];
    if (*index == 0 &&
        !writer_derive(writer, ending->definitions->categories[state->category].index,
                       UNFINISHED_SUFFIX, state->has_peer ? PEER_FORMAT : "", index))
        return false;
    uint8_t info[8] = {0};
    if (state->has_peer)
        store_i32(store_i32(info, world_rank_of(ending, state->peer)), state->tag);
    int32_t line = ending->definitions->lines[state->line].id;
    struct slog2_vertex vertices[] = {{state->start, line}, {ending->end, line}};
    return slog2_write(writer, &(struct slog2_primitive){*index, vertices, 2, info,
                                                         state->has_peer ? sizeof info : 0, true,
                                                         state->self_time});
}

bool write_unfinished(struct conversion *conversion, const struct definitions *definitions,
                      struct state_matcher *matcher, double end)
{
    struct ending ending = {conversion,
                            definitions,
                            {0},
                            must_allocate(definitions->category_count, sizeof *ending.indices),
                            end};
    for (size_t i = 0; i < definitions->line_count; i++)
        if (!key_table_put(&ending.lines_by_endpoint, endpoint_key(definitions->lines[i].endpoint),
                           (uint32_t)i))
            out_of_memory();
    bool written = true;
    int64_t count = 0;
    for (size_t i = 0; i < matcher->stack_count; i++) {
        struct state_stack *stack = &matcher->stacks[i];
        state_stack_advance(stack, end);
        for (size_t depth = stack->depth; written && depth > 0; depth--, count++)
            written = write_state(&ending, &stack->states[depth - 1]);
    }
    conversion->unmatched_events += count;
    remark(&conversion->remarks, "States that never ended, kept as NAME (unfinished)", count);
    key_table_free(&ending.lines_by_endpoint);
    free(ending.indices);
    return written || conversion_writer_failed(conversion);
}
