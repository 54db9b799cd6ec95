/* Holds the latest events back, since later records tell what earlier ones meant: which call
 * ended a receive, how large a message was, when a queued packet left. */
#ifndef TRACE_ETL_MSMPI_WINDOW_H
#define TRACE_ETL_MSMPI_WINDOW_H

#include "common/heap.h"
#include "trace/event.h"

/* Between two calls of window_take, up to WINDOW_SPARE events may be pushed. */
enum { WINDOW_SIZE = 8192, WINDOW_SPARE = 1024 };

/* Starts zeroed. Positions count all events ever pushed. */
struct window {
    struct event *ring;
    int64_t start, end;
    struct heap inserted;
    int64_t insertions;
    double time; /* of the last event taken, if `has_time` */
    bool has_time;
};

void window_free(struct window *window);

/* Whether an event can be pushed without using up the spare places. */
static inline bool window_has_room(const struct window *window)
{
    return window->end - window->start < WINDOW_SIZE - WINDOW_SPARE;
}

/* Returns the event's position. */
int64_t window_push(struct window *window, const struct event *event);

/* Puts an event before the one at `position`, or as early as it still can. Any number fit. */
void window_insert(struct window *window, int64_t position, const struct event *event);

/* The latest position that is `slot` modulo WINDOW_SIZE. */
static inline int64_t window_position_of(const struct window *window, uint32_t slot)
{
    return window->end - 1 - (window->end - 1 - slot) % WINDOW_SIZE;
}

/* NULL if the event has been taken. */
struct event *window_find(struct window *window, int64_t position);
void window_retract(struct window *window, int64_t position);

/* Gives the oldest event if the window is full or `drains`. Times never fall. */
bool window_take(struct window *window, bool drains, struct event *event);

#endif
