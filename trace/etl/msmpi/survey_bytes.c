/* A survey as big-endian bytes, for a job's machines need not be alike. */
#include <stdlib.h>

#include "common/cursor.h"
#include "common/memory.h"
#include "common/store.h"
#include "trace/etl/msmpi/survey.h"

enum {
    HEAD_SIZE = 6 * 8 + 5 + 2 * 4,
    PROCESS_SIZE = 7 * 4,
    TAG_USE_SIZE = 4 * 4,
    CREATION_SIZE = 6 * 4,
    PEER_SIZE = 4
};

void survey_free(struct node_survey *survey)
{
    for (size_t i = 0; i < survey->process_count; i++) {
        free(survey->processes[i].creations);
        free(survey->processes[i].tag_uses);
        free(survey->processes[i].endpoints);
    }
    free(survey->processes);
    free(survey->peers);
}

static uint8_t *store_all(uint8_t *at, const int32_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        at = store_i32(at, values[i]);
    return at;
}

static uint8_t *store_process(uint8_t *at, const struct surveyed_process *process)
{
    int32_t head[] = {process->pid,          process->rank,      process->world_size,
                      process->thread_count, process->uses_self, (int32_t)process->creation_count};
    at = store_all(at, head, COUNT_OF(head));
    for (size_t i = 0; i < process->creation_count; i++) {
        const struct creation *made = &process->creations[i];
        int32_t values[] = {made->parent, made->role,      made->color,
                            made->key,    made->is_member, made->own_rank};
        at = store_all(at, values, COUNT_OF(values));
    }
    at = store_i32(at, (int32_t)process->tag_use_count);
    for (size_t i = 0; i < process->tag_use_count; i++) {
        const struct tag_use *use = &process->tag_uses[i];
        int32_t values[] = {use->communicator, use->peer, use->tag, use->count};
        at = store_all(at, values, COUNT_OF(values));
    }
    return at;
}

struct msmpi_survey survey_pack(const struct node_survey *survey)
{
    size_t size = HEAD_SIZE + survey->peer_count * PEER_SIZE;
    for (size_t i = 0; i < survey->process_count; i++)
        size += PROCESS_SIZE + survey->processes[i].creation_count * CREATION_SIZE +
                survey->processes[i].tag_use_count * TAG_USE_SIZE;
    uint8_t *bytes = must_allocate(size, 1);
    uint8_t *at = bytes;
    int64_t numbers[] = {survey->start_filetime, survey->frequency,   survey->records,
                         survey->mpi_events,     survey->events_lost, survey->buffers_lost};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        at = store_i64(at, numbers[i]);
    uint8_t flags[] = {survey->has_packets, survey->has_messages, survey->is_partial,
                       survey->has_gaps, survey->has_all_tags};
    at = store_bytes(at, flags, sizeof flags);
    at = store_all(store_i32(at, (int32_t)survey->peer_count), survey->peers, survey->peer_count);
    at = store_i32(at, (int32_t)survey->process_count);
    for (size_t i = 0; i < survey->process_count; i++)
        at = store_process(at, &survey->processes[i]);
    return (struct msmpi_survey){bytes, .size = size};
}

/* Reads a count, and allocates that many items if the bytes that are left can hold them. */
static void *take_array(struct cursor *c, size_t *count, size_t packed_size, size_t item_size)
{
    *count = (uint32_t)cursor_i32(c);
    if (*count > cursor_left(c) / packed_size) {
        c->overrun = true;
        *count = 0;
    }
    return must_allocate(*count, item_size);
}

static void take_process(struct cursor *c, struct surveyed_process *process)
{
    process->pid = cursor_i32(c);
    process->rank = cursor_i32(c);
    process->world_size = cursor_i32(c);
    process->thread_count = cursor_i32(c);
    process->uses_self = cursor_i32(c);
    process->creations =
        take_array(c, &process->creation_count, CREATION_SIZE, sizeof *process->creations);
    for (size_t i = 0; i < process->creation_count; i++) {
        struct creation *made = &process->creations[i];
        made->parent = cursor_i32(c);
        made->role = cursor_i32(c);
        made->color = cursor_i32(c);
        made->key = cursor_i32(c);
        made->is_member = cursor_i32(c);
        made->own_rank = cursor_i32(c);
    }
    process->tag_uses =
        take_array(c, &process->tag_use_count, TAG_USE_SIZE, sizeof *process->tag_uses);
    for (size_t i = 0; i < process->tag_use_count; i++) {
        struct tag_use *use = &process->tag_uses[i];
        use->communicator = cursor_i32(c);
        use->peer = cursor_i32(c);
        use->tag = cursor_i32(c);
        use->count = cursor_i32(c);
    }
}

bool survey_unpack(struct node_survey *survey, struct msmpi_survey bytes)
{
    *survey = (struct node_survey){0};
    if (bytes.size < HEAD_SIZE)
        return false;
    struct cursor c = cursor_over(bytes.bytes, bytes.size, 0);
    survey->start_filetime = cursor_i64(&c);
    survey->frequency = cursor_i64(&c);
    survey->records = cursor_i64(&c);
    survey->mpi_events = cursor_i64(&c);
    survey->events_lost = cursor_i64(&c);
    survey->buffers_lost = cursor_i64(&c);
    survey->has_packets = cursor_u8(&c);
    survey->has_messages = cursor_u8(&c);
    survey->is_partial = cursor_u8(&c);
    survey->has_gaps = cursor_u8(&c);
    survey->has_all_tags = cursor_u8(&c);
    survey->peers = take_array(&c, &survey->peer_count, PEER_SIZE, sizeof *survey->peers);
    for (size_t i = 0; i < survey->peer_count; i++)
        survey->peers[i] = cursor_i32(&c);
    survey->processes =
        take_array(&c, &survey->process_count, PROCESS_SIZE, sizeof *survey->processes);
    for (size_t i = 0; i < survey->process_count; i++)
        take_process(&c, &survey->processes[i]);
    return !c.overrun && cursor_left(&c) == 0 && survey->frequency > 0;
}
