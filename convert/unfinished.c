#include "convert/unfinished.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/poll_run.h"
#include "common/store.h"
#include "slog2/write/writer.h"

#define UNFINISHED_SUFFIX " (unfinished)"
#define PEER_FORMAT "peer=%d, tag=%d"

enum { ANY_COMMUNICATOR = INT32_MIN }; /* in which a rank is a world rank */

struct ending {
    struct conversion *conversion;
    const struct definitions *definitions;
    struct key_table lines_by_endpoint;
    struct key_table under_way; /* messages that were sent and not received */
    int32_t (*indices)[2];      /* by category, without and with a peer; 0 until defined */
    double end;
};

static struct key endpoint_key(struct endpoint endpoint)
{
    return (struct key){.a = key_pair(endpoint.communicator, endpoint.rank)};
}

static struct key message_key(struct endpoint to, int32_t from_world_rank, int32_t tag)
{
    return (struct key){key_pair(to.communicator, to.rank), (uint32_t)from_world_rank,
                        (uint32_t)tag};
}

static int32_t world_rank_of(const struct ending *ending, struct endpoint peer)
{
    uint32_t line = key_table_find(&ending->lines_by_endpoint, endpoint_key(peer));
    return line != KEY_ABSENT ? ending->definitions->lines[line].world_rank : peer.rank;
}

static void make_indexes(struct ending *ending, const struct message_matcher *messages)
{
    const struct line_definition *lines = ending->definitions->lines;
    for (uint32_t i = 0; i < ending->definitions->line_count; i++)
        key_table_must_put(&ending->lines_by_endpoint, endpoint_key(lines[i].endpoint), i);
    struct lone_send send;
    for (size_t position = 0; next_lone_send(messages, &position, &send);) {
        int32_t sender = lines[send.line].world_rank;
        key_table_must_put(&ending->under_way, message_key(send.to, sender, send.tag), 0);
        key_table_must_put(&ending->under_way, message_key(send.to, sender, CLOG2_ANY), 0);
        struct endpoint process = {ANY_COMMUNICATOR, world_rank_of(ending, send.to)};
        key_table_must_put(&ending->under_way, message_key(process, sender, send.tag), 0);
        key_table_must_put(&ending->under_way, message_key(process, sender, CLOG2_ANY), 0);
    }
}

/* A job that is killed in full flight has receives whose message was on its way. They wait for
 * nobody, and two of them are no deadlock. */
static bool is_answered(const struct ending *ending, const struct open_state *state,
                        struct clog2_peer peer)
{
    const struct definitions *definitions = ending->definitions;
    struct key message =
        message_key(definitions->lines[state->line].endpoint, peer.world_rank, peer.tag);
    return strcasestr(definitions->categories[state->category].name, "recv") &&
           key_table_find(&ending->under_way, message) != KEY_ABSENT;
}

/* The first in the state's list whose message was never sent. */
static bool find_silent_peer(const struct ending *ending, const struct open_state *state,
                             struct clog2_peer *peer)
{
    const struct line_definition *line = &ending->definitions->lines[state->line];
    struct endpoint own = state->info[CLOG2_MIXED_AT]
                              ? (struct endpoint){ANY_COMMUNICATOR, line->world_rank}
                              : line->endpoint;
    for (size_t position = 0; clog2_next_peer(state->info, &position, peer);)
        if (key_table_find(&ending->under_way, message_key(own, peer->world_rank, peer->tag)) ==
            KEY_ABSENT)
            return true;
    return false;
}

static bool find_peer(const struct ending *ending, const struct open_state *state,
                      struct clog2_peer *peer)
{
    if (names_its_peer(state) && clog2_is_peer_list(state->info))
        return find_silent_peer(ending, state, peer);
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

/* A fold is recorded whole, so its start alone was caught between two stores, and counts nothing.
 */
static bool is_torn_fold(const struct definitions *definitions, const struct open_state *state)
{
    return strstr(definitions->categories[state->category].name, FOLD_SUFFIX);
}

bool write_unfinished(struct conversion *conversion, const struct definitions *definitions,
                      struct state_matcher *matcher, const struct message_matcher *messages,
                      double end)
{
    struct ending ending = {
        conversion, definitions,
        .indices = must_allocate(definitions->category_count, sizeof *ending.indices), .end = end};
    make_indexes(&ending, messages);
    bool written = true;
    int64_t count = 0;
    for (size_t i = 0; i < matcher->stack_count; i++) {
        struct state_stack *stack = &matcher->stacks[i];
        state_stack_advance(stack, end);
        for (size_t depth = stack->depth; written && depth > 0; depth--) {
            const struct open_state *state = &stack->states[depth - 1];
            if (is_torn_fold(definitions, state))
                continue;
            written = write_state(&ending, state);
            count++;
        }
    }
    conversion->unmatched_events += count;
    remark(&conversion->remarks, "States that never ended, kept as NAME (unfinished)", count);
    key_table_free(&ending.lines_by_endpoint);
    key_table_free(&ending.under_way);
    free(ending.indices);
    return written || conversion_writer_failed(conversion);
}
