#include "trace/archive/merger.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

enum { MOST_HELD_BACK = 16384 };

void merger_add(struct merger *merger, struct source *source)
{
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
    must_append(merger->sources, merger->source_count, merger->source_room) = source;
}

void merger_free(struct merger *merger)
{
    for (size_t i = 0; i < merger->source_count; i++)
        free(merger->sources[i]->queue);
    free(merger->sources);
    free(merger->heap.entries);
}

uint64_t source_push(struct source *source, struct queued_event event)
{
    must_append(source->queue, source->count, source->room) = event;
    return source->first_serial + source->count - 1;
}

struct queued_event *source_find(struct source *source, uint64_t serial)
{
    return serial < source->first_serial + source->head
               ? NULL
               : &source->queue[serial - source->first_serial];
}

/* Only once they are the greater part, so that no event is moved more than once on average. */
static void drop_given(struct source *source)
{
    if (source->head == 0 || source->head < source->count - source->head)
        return;
    source->count -= source->head;
    memmove(source->queue, source->queue + source->head, source->count * sizeof *source->queue);
    source->first_serial += source->head;
    source->head = 0;
}

/* Afterwards the queue's head is the next event, or the source is used up. */
static bool advance(const struct merger *merger, struct source *source, struct error *err)
{
    for (;;) {
        while (source->head < source->count &&
               source->queue[source->head].readiness == QUEUED_BLANK)
            source->head++;
        size_t held = source->count - source->head;
        if (source->has_ended || held > MOST_HELD_BACK ||
            (held > 0 && source->queue[source->head].readiness == QUEUED_READY))
            return true;
        drop_given(source);
        if (!merger->refill(source, err))
            return false;
    }
}

/* Ticks can be too many for a double, so the origin is taken off first. */
static struct heap_entry entry_for(const struct merger *merger, struct source *source,
                                   int64_t order)
{
    int64_t ticks = (int64_t)(source->queue[source->head].ticks - merger->origin);
    return (struct heap_entry){(double)ticks / (double)merger->ticks_per_second, 0, order, source};
}

static bool start(struct merger *merger, struct error *err)
{
    merger->has_started = true;
    merger->origin = UINT64_MAX;
    for (size_t i = 0; i < merger->source_count; i++) {
        struct source *source = merger->sources[i];
        if (!advance(merger, source, err))
            return false;
        if (source->head < source->count && source->queue[source->head].ticks < merger->origin)
            merger->origin = source->queue[source->head].ticks;
    }
    for (size_t i = 0; i < merger->source_count; i++) {
        struct source *source = merger->sources[i];
        if (source->head < source->count &&
            !heap_push(&merger->heap, entry_for(merger, source, (int64_t)i)))
            out_of_memory();
    }
    return true;
}

bool merger_read(struct merger *merger, struct event *events, size_t room, size_t *count,
                 struct error *err)
{
    *count = 0;
    if (!merger->has_started && !start(merger, err))
        return false;
    while (*count < room && merger->heap.count > 0) {
        struct heap_entry least = merger->heap.entries[0];
        struct source *source = least.item;
        events[*count] = source->queue[source->head++].event;
        events[(*count)++].time = least.first;
        if (!advance(merger, source, err))
            return false;
        if (source->head < source->count)
            heap_replace_least(&merger->heap, entry_for(merger, source, least.third));
        else
            heap_pop(&merger->heap);
    }
    return true;
}
