#include "trace/etl/msmpi/window.h"

#include <stdlib.h>

#include "common/memory.h"

#define RETRACTED UINT32_MAX

void window_free(struct window *window)
{
    while (window->inserted.count > 0)
        free(heap_pop(&window->inserted));
    free(window->inserted.entries);
    free(window->ring);
}

int64_t window_push(struct window *window, const struct event *event)
{
    if (!window->ring)
        window->ring = must_allocate(WINDOW_SIZE, sizeof *window->ring);
    window->ring[(uint64_t)window->end % WINDOW_SIZE] = *event;
    return window->end++;
}

void window_insert(struct window *window, int64_t position, const struct event *event)
{
    if (position == window->end && window_has_room(window)) {
        window_push(window, event);
        return;
    }
    struct heap_entry entry = {(double)position, event->time, window->insertions++,
                               must_copy(event, 1, sizeof *event)};
    if (!heap_push(&window->inserted, entry))
        out_of_memory();
}

struct event *window_find(struct window *window, int64_t position)
{
    return position >= window->start ? &window->ring[(uint64_t)position % WINDOW_SIZE] : NULL;
}

void window_retract(struct window *window, int64_t position)
{
    if (position >= window->start)
        window_find(window, position)->line = RETRACTED;
}

static bool take_oldest(struct window *window, bool drains, struct event *event)
{
    if (!drains && window->end - window->start <= WINDOW_SIZE - 2 * WINDOW_SPARE)
        return false;
    if (window->inserted.count > 0 && window->inserted.entries[0].first <= (double)window->start) {
        struct event *inserted = heap_pop(&window->inserted);
        *event = *inserted;
        free(inserted);
        return true;
    }
    if (window->start == window->end)
        return false;
    *event = window->ring[(uint64_t)window->start++ % WINDOW_SIZE];
    return true;
}

bool window_take(struct window *window, bool drains, struct event *event)
{
    do {
        if (!take_oldest(window, drains, event))
            return false;
    } while (event->line == RETRACTED);
    if (window->has_time && event->time < window->time)
        event->time = window->time;
    window->time = event->time;
    window->has_time = true;
    return true;
}
