#include "trace/archive/places.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"

/* What a key of the index stands for. */
enum { THREAD_BY_ID, COMMUNICATOR_BY_ID, RANK_OF_THREAD, RANK_OF_PROCESS, SELF_NUMBER, LINE };

void places_free(struct places *places)
{
    for (size_t i = 0; i < places->communicator_count; i++)
        free(places->communicators[i].members);
    free(places->communicators);
    free(places->world.members);
    free(places->threads);
    key_table_free(&places->index);
}

static uint32_t find(const struct places *places, uint32_t what, uint64_t a, uint64_t b)
{
    return key_table_find(&places->index, (struct key){a, b, what});
}

static void put(struct places *places, uint32_t what, uint64_t a, uint64_t b, size_t value)
{
    key_table_must_put(&places->index, (struct key){a, b, what}, (uint32_t)value);
}

uint32_t places_thread(const struct places *places, uint64_t id)
{
    return find(places, THREAD_BY_ID, id, 0);
}

void places_add_thread(struct places *places, uint64_t id, uint64_t process, enum thread_kind kind)
{
    if (places_thread(places, id) != KEY_ABSENT)
        return;
    put(places, THREAD_BY_ID, id, 0, places->thread_count);
    must_append(places->threads, places->thread_count, places->thread_room) =
        (struct thread){id, process, kind, .world_line = KEY_ABSENT};
}

static int compare_threads(const void *first, const void *second)
{
    const struct thread *a = first;
    const struct thread *b = second;
    if (a->process != b->process)
        return a->process < b->process ? -1 : 1;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

void places_rank_threads(struct places *places)
{
    struct communicator *world = &places->world;
    *world = (struct communicator){must_allocate(places->thread_count, sizeof *world->members),
                                   .is_in_use = true};
    if (places->thread_count > 0)
        qsort(places->threads, places->thread_count, sizeof *places->threads, compare_threads);
    places->definitions->views = VIEWS_OF_PROCESSES;
    for (uint32_t i = 0; i < places->thread_count; i++) {
        struct thread *thread = &places->threads[i];
        if (i == 0 || thread->process != thread[-1].process)
            world->members[world->size++] = i;
        thread->rank = (int32_t)world->size - 1;
        thread->number = (int32_t)(i - world->members[thread->rank]);
        if (thread->number > 0 && thread->kind != THREAD_SENSOR)
            places->definitions->views = VIEWS_OF_THREADS;
        put(places, THREAD_BY_ID, thread->id, 0, i);
    }
    places->world_size = (int32_t)world->size;
}

static bool has_world_order(const struct places *places, const struct communicator *communicator)
{
    for (uint32_t i = 0; i < communicator->size; i++)
        if (communicator->members[i] == KEY_ABSENT ||
            places->threads[communicator->members[i]].rank != (int32_t)i)
            return false;
    return communicator->size > 0 && communicator->first_side == 0;
}

void places_add_communicator(struct places *places, uint64_t id, struct communicator communicator)
{
    if (find(places, COMMUNICATOR_BY_ID, id, 0) != KEY_ABSENT) {
        free(communicator.members);
        return;
    }
    if (communicator.is_named_world && !places->is_world_taken &&
        has_world_order(places, &communicator)) {
        places->is_world_taken = communicator.is_in_use = true;
        places->world_size = (int32_t)communicator.size;
    }
    put(places, COMMUNICATOR_BY_ID, id, 0, places->communicator_count);
    must_append(places->communicators, places->communicator_count, places->communicator_room) =
        communicator;
}

/* Most of an archive's groups are never used, and get neither a number nor an index. */
static void start_using(struct places *places, struct communicator *communicator)
{
    communicator->is_in_use = true;
    if (!places->is_world_taken && communicator->size == places->world.size &&
        has_world_order(places, communicator)) {
        places->is_world_taken = true;
        return;
    }
    communicator->number = ++places->last_number;
    for (uint32_t i = communicator->size; i-- > 0;) {
        uint32_t member = communicator->members[i];
        if (member == KEY_ABSENT)
            continue;
        put(places, RANK_OF_THREAD, (uint64_t)communicator->number, member, i);
        put(places, RANK_OF_PROCESS, (uint64_t)communicator->number,
            (uint64_t)places->threads[member].rank, i);
    }
}

struct communicator *places_communicator(struct places *places, uint64_t id)
{
    uint32_t place = find(places, COMMUNICATOR_BY_ID, id, 0);
    return place == KEY_ABSENT ? &places->world : &places->communicators[place];
}

static int32_t own_number(struct places *places, const struct communicator *self, int32_t rank)
{
    uint64_t place = (uint64_t)(self - places->communicators);
    uint32_t number = find(places, SELF_NUMBER, place, (uint64_t)rank);
    if (number == KEY_ABSENT) {
        number = (uint32_t)++places->last_number;
        put(places, SELF_NUMBER, place, (uint64_t)rank, number);
    }
    return (int32_t)number;
}

bool places_endpoint(struct places *places, struct communicator *communicator, uint32_t thread,
                     struct endpoint *endpoint)
{
    int32_t world_rank = places->threads[thread].rank;
    if (communicator->is_self) {
        *endpoint = (struct endpoint){own_number(places, communicator, world_rank), 0};
        return true;
    }
    if (!communicator->is_in_use)
        start_using(places, communicator);
    uint64_t number = (uint64_t)communicator->number;
    uint32_t rank =
        number == 0 ? (uint32_t)world_rank : find(places, RANK_OF_THREAD, number, thread);
    if (rank == KEY_ABSENT)
        rank = find(places, RANK_OF_PROCESS, number, (uint64_t)world_rank);
    *endpoint = (struct endpoint){communicator->number, (int32_t)rank};
    return rank != KEY_ABSENT;
}

static uint32_t new_line(struct places *places, const struct thread *thread, int32_t id,
                         struct endpoint endpoint, int32_t size)
{
    return define_line(places->definitions, (struct line_definition){.id = id,
                                                                     .world_rank = thread->rank,
                                                                     .thread = thread->number,
                                                                     .endpoint = endpoint,
                                                                     .communicator_size = size});
}

uint32_t places_world_line(struct places *places, uint32_t thread)
{
    struct thread *own = &places->threads[thread];
    if (own->world_line == KEY_ABSENT)
        own->world_line = new_line(places, own, (int32_t)thread, (struct endpoint){0, own->rank},
                                   places->world_size);
    return own->world_line;
}

uint32_t places_line(struct places *places, const struct communicator *communicator,
                     uint32_t thread, struct endpoint endpoint)
{
    if (endpoint.communicator == 0)
        return places_world_line(places, thread);
    uint32_t line = find(places, LINE, (uint64_t)endpoint.communicator, thread);
    if (line != KEY_ABSENT)
        return line;
    /* Without a size, nobody takes an intercommunicator's barrier for one among all members. */
    uint32_t size = communicator->is_self ? 1 : communicator->first_side ? 0 : communicator->size;
    line = new_line(places, &places->threads[thread],
                    (int32_t)places->thread_count + places->other_lines++, endpoint, (int32_t)size);
    put(places, LINE, (uint64_t)endpoint.communicator, thread, line);
    return line;
}
