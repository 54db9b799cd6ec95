#include "sync/witness.h"

#include <stdlib.h>

#include "common/bounds.h"
#include "common/call_class.h"
#include "common/memory.h"

enum { BATCH = 1024, LARGEST_COMMUNICATOR = 1 << 20 };

/* No real message has these. */
enum { PACKET_COMMUNICATOR = INT32_MIN, COLLECTIVE_TAG = INT32_MIN + 1 };

struct open_collective {
    double start;
    bool is_open, is_confirmed;
};

/* Nobody leaves these before all have entered. Their v forms may skip empty parts, and rooted
 * ones let early ranks go. */
static bool is_synchronising(const char *name)
{
    static const char *const calls[] = {"Barrier", "Allreduce", "Allgather", "Alltoall"};
    for (size_t i = 0; call_class_of(name) == CALL_COLLECTIVE && i < COUNT_OF(calls); i++)
        if (name_matches(name, calls[i]))
            return true;
    return false;
}

static struct key communicator_key(int32_t communicator)
{
    return (struct key){.c = (uint32_t)communicator};
}

static void find_sizes(struct witness *witness)
{
    for (size_t i = 0; i < witness->foreseen->line_count; i++) {
        struct endpoint member = witness->foreseen->lines[i].endpoint;
        struct key key = communicator_key(member.communicator);
        uint32_t size = key_table_find(&witness->sizes, key);
        if ((uint32_t)member.rank < witness->foreseen->line_count &&
            (size == KEY_ABSENT || size <= (uint32_t)member.rank))
            key_table_must_put(&witness->sizes, key, (uint32_t)member.rank + 1);
    }
}

static void take_new_definitions(struct witness *witness)
{
    const struct definitions *now = &witness->log->definitions;
    const struct definitions *foreseen = witness->foreseen;
    if (foreseen && witness->line_count == 0)
        find_sizes(witness);
    for (size_t i = witness->category_count; i < now->category_count; i++)
        must_append(witness->synchronises, witness->category_count, witness->category_room) =
            is_synchronising(
                (foreseen && i < foreseen->category_count ? foreseen : now)->categories[i].name);
    while (witness->line_count < now->line_count)
        must_append(witness->collectives, witness->line_count, witness->line_room) =
            (struct open_collective){0};
}

static void add(struct sightings *sightings, struct sighting sighting)
{
    if (sighting.clock != KEY_ABSENT)
        must_append(sightings->items, sightings->count, sightings->room) = sighting;
}

/* As if each member and the first exchanged messages from their starts to their ends. */
static void add_collective(const struct witness *witness, const struct event *leave, double start,
                           struct sightings *sightings)
{
    const struct line_definition *line = &witness->log->definitions.lines[leave->line];
    uint32_t found = key_table_find(&witness->sizes, communicator_key(line->endpoint.communicator));
    int32_t size = line->communicator_size > 0 || found == KEY_ABSENT ? line->communicator_size
                                                                      : (int32_t)found;
    bool is_first = line->endpoint.rank == 0;
    struct sighting end = {.own = line->endpoint,
                           .peer = {line->endpoint.communicator, is_first},
                           .tag = COLLECTIVE_TAG,
                           .clock = clock_of_line(&witness->log->definitions, leave->line)};
    for (; end.peer.rank < (is_first ? min_int(size, LARGEST_COMMUNICATOR) : 1); end.peer.rank++) {
        end.time = start;
        end.is_send = true;
        add(sightings, end);
        end.time = leave->time;
        end.is_send = false;
        add(sightings, end);
    }
}

static void follow_call(struct witness *witness, const struct event *event,
                        struct sightings *sightings)
{
    struct open_collective *open = &witness->collectives[event->line];
    if (event->kind == EVENT_COLLECTIVE) {
        open->is_confirmed = true;
    } else if (event->kind == EVENT_ENTER && witness->synchronises[event->category]) {
        *open = (struct open_collective){event->time, true, witness->trusts_lines};
    } else if (event->kind == EVENT_LEAVE && witness->synchronises[event->category]) {
        if (open->is_open && open->is_confirmed)
            add_collective(witness, event, open->start, sightings);
        open->is_open = false;
    }
}

static void take_event(struct witness *witness, const struct event *event,
                       struct sightings *sightings)
{
    const struct definitions *definitions = &witness->log->definitions;
    const struct line_definition *line = &definitions->lines[event->line];
    bool is_packet = event->kind == EVENT_PACKET_SEND || event->kind == EVENT_PACKET_RECEIVE;
    if (is_packet != witness->uses_packets)
        return;
    uint32_t clock = clock_of_line(definitions, event->line);
    if (is_packet)
        add(sightings, (struct sighting){event->time,
                                         {PACKET_COMMUNICATOR, line->world_rank},
                                         {PACKET_COMMUNICATOR, event->peer.rank},
                                         event->tag,
                                         clock,
                                         event->kind == EVENT_PACKET_SEND});
    else if (event->kind == EVENT_SEND || event->kind == EVENT_RECEIVE)
        add(sightings, (struct sighting){event->time, line->endpoint, event->peer, event->tag,
                                         clock, event->kind == EVENT_SEND});
    else
        follow_call(witness, event, sightings);
}

bool witness_read(struct witness *witness, struct sightings *sightings, struct error *err)
{
    struct event events[BATCH];
    sightings->count = 0;
    for (size_t count = 1; count > 0 && sightings->count < BATCH;) {
        if (!event_log_read(witness->log, events, BATCH, &count, err))
            return false;
        take_new_definitions(witness);
        for (size_t i = 0; i < count; i++)
            take_event(witness, &events[i], sightings);
    }
    return true;
}

void witness_free(struct witness *witness)
{
    free(witness->synchronises);
    free(witness->collectives);
    key_table_free(&witness->sizes);
}
