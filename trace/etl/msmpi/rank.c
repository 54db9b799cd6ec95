#include "trace/etl/msmpi/rank.h"

enum { BASIC_TYPE_MARK = 0x4c00 }; /* the upper half of its handle, whose second byte is its size */

struct endpoint rank_endpoint(const struct rank *rank, int32_t local_communicator)
{
    const struct surveyed_process *process = rank->process;
    if (local_communicator < 0 ||
        (size_t)local_communicator >= LOCAL_FIRST_CREATED + process->creation_count)
        return (struct endpoint){UNKNOWN, UNKNOWN};
    return process->endpoints[local_communicator];
}

int32_t rank_world_peer(const struct rank *rank, const struct envelope *envelope)
{
    if (envelope->own.communicator == UNKNOWN || envelope->peer < 0)
        return UNKNOWN;
    const struct msmpi_communicator *communicator =
        &rank->stream->job->communicators[envelope->own.communicator];
    return envelope->peer < communicator->size ? communicator->members[envelope->peer] : UNKNOWN;
}

uint32_t rank_line(const struct rank *rank, struct endpoint own, int32_t thread)
{
    struct stream *stream = rank->stream;
    if (own.communicator == UNKNOWN)
        own = rank->process->endpoints[LOCAL_WORLD];
    const struct msmpi_communicator *communicator = &stream->job->communicators[own.communicator];
    int64_t id = (communicator->first_place + own.rank) * stream->job->thread_count + thread;
    struct key key = {.a = (uint64_t)id};
    uint32_t place = key_table_find(&stream->lines, key);
    if (place != KEY_ABSENT)
        return place;
    place = define_line(&stream->log->definitions,
                        (struct line_definition){.id = (int32_t)id,
                                                 .world_rank = rank->process->rank,
                                                 .thread = thread,
                                                 .endpoint = own,
                                                 .communicator_size = communicator->size,
                                                 .clock = stream->clock});
    key_table_must_put(&stream->lines, key, place);
    return place;
}

struct event rank_message_event(const struct rank *rank, enum event_kind kind,
                                const struct envelope *envelope, struct moment moment)
{
    return (struct event){.time = moment.time,
                          .kind = kind,
                          .line = rank_line(rank, envelope->own, moment.thread),
                          .peer = {envelope->own.communicator, envelope->peer},
                          .tag = envelope->tag,
                          .size = envelope->size};
}

static struct key type_key(int32_t type)
{
    return (struct key){.a = (uint32_t)type};
}

int64_t rank_bytes(const struct rank *rank, int32_t count, int32_t type)
{
    uint32_t size = type >> 16 == BASIC_TYPE_MARK
                        ? (uint32_t)type >> 8 & 0xff
                        : key_table_find(&rank->type_sizes, type_key(type));
    return count > 0 && size != KEY_ABSENT ? (int64_t)count * size : 0;
}

void rank_note_datatype(struct rank *rank, const struct call *call, const struct fields *outputs)
{
    const struct fields *inputs = &call->inputs;
    int32_t type = inputs->type;
    int64_t size = 0;
    if (call->function->role == ROLE_TYPE_SIZE)
        size = outputs->value;
    if (call->function->role == ROLE_TYPE_REPEAT) {
        size = rank_bytes(rank, inputs->count, type);
        size = size <= INT32_MAX ? size * inputs->receive_count : 0; /* the length of a block */
        type = outputs->handle;
    }
    if (size > 0 && size <= INT32_MAX)
        key_table_must_put(&rank->type_sizes, type_key(type), (uint32_t)size);
    else
        key_table_forget(&rank->type_sizes, type_key(type));
}
