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
    const struct message_matcher *messages;
    struct key_table lines_by_endpoint;
    struct key_table lines_by_process; /* by communicator and world rank */
    int32_t (*indices)[2];             /* by category, without and with a peer; 0 until defined */
    double end;
};

static struct key endpoint_key(struct endpoint endpoint)
{
    return (struct key){.a = key_pair(endpoint.communicator, endpoint.rank)};
}

static struct key process_key(int32_t communicator, int32_t world_rank)
{
    return (struct key){.a = key_pair(communicator, world_rank)};
}

static void index_lines(struct ending *ending)
{
    for (uint32_t i = 0; i < ending->definitions->line_count; i++) {
        const struct line_definition *line = &ending->definitions->lines[i];
        if (!key_table_put(&ending->lines_by_endpoint, endpoint_key(line->endpoint), i) ||
            !key_table_put(&ending->lines_by_process,
                           process_key(line->endpoint.communicator, line->world_rank), i))
            out_of_memory();
    }
}

static int32_t world_rank_of(const struct ending *ending, struct endpoint peer)
{
    uint32_t line = key_table_find(&ending->lines_by_endpoint, endpoint_key(peer));
    return line != KEY_ABSENT ? ending->definitions->lines[line].world_rank : peer.rank;
}

/* A job that is killed in full flight has receives whose message was on its way. They wait for
 * nobody, and two of them are no deadlock. */
static bool is_answered(const struct ending *ending, const struct open_state *state,
                        struct clog2_peer peer)
{
    const struct definitions *definitions = ending->definitions;
    struct endpoint own = definitions->lines[state->line].endpoint;
    uint32_t sender =
        key_table_find(&ending->lines_by_process, process_key(own.communicator, peer.world_rank));
    return sender != KEY_ABSENT &&
           strcasestr(definitions->categories[state->category].name, "recv") &&
           message_is_under_way(ending->messages, definitions->lines[sender].endpoint, own,
                                peer.tag);
}

static bool find_peer(const struct ending *ending, const struct open_state *state,
                      struct clog2_peer *peer)
{
    if (names_its_peer(state)) {
        *peer = clog2_load_peer(state->info);
        return !is_answered(ending, state, *peer);
    }
    if (state->has_peer)
        *peer = (struct clog2_peer){world_rank_of(ending, state->peer), state->tag};
    return state->has_peer;
}

static bool write_state(struct ending *ending, const struct open_state *state)
{
    struct clog2_peer peer = {0};
    bool has_peer = find_peer(ending, state, &peer);
    struct slog2_writer *writer = ending->conversion->writer;
    int32_t *index = &ending->indices[state->category][has_peer];
    if (*index == 0 &&
        !writer_derive(writer, ending->definitions->categories[state->category].index,
                       UNFINISHED_SUFFIX, has_peer ? PEER_FORMAT : "", index))
        return false;
    uint8_t info[8];
    store_i32(store_i32(info, peer.world_rank), peer.tag);
    int32_t line = ending->definitions->lines[state->line].id;
    struct slog2_vertex vertices[] = {{state->start, line}, {ending->end, line}};
    return slog2_write(writer, &(struct slog2_primitive){*index, vertices, 2, info,
                                                         has_peer ? sizeof info : 0, true,
                                                         state->self_time});
}

bool write_unfinished(struct conversion *conversion, const struct definitions *definitions,
                      struct state_matcher *matcher, const struct message_matcher *messages,
                      double end)
{
    struct ending ending = {
        conversion, definitions, messages,
        .indices = must_allocate(definitions->category_count, sizeof *ending.indices), .end = end};
    index_lines(&ending);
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
    key_table_free(&ending.lines_by_process);
    free(ending.indices);
    return written || conversion_writer_failed(conversion);
}
