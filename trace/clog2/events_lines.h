/* The lines of a CLOG2 log: one for each thread of each rank of each communicator. */
#ifndef TRACE_CLOG2_EVENTS_LINES_H
#define TRACE_CLOG2_EVENTS_LINES_H

#include "trace/event_log.h"

struct recent_line {
    struct endpoint endpoint;
    int32_t thread;
    uint32_t place; /* KEY_ABSENT in an unused entry */
};

enum { RECENT_LINE_COUNT = 4096 };

struct clog2_lines {
    struct event_log *log;
    int32_t world_size, thread_count;
    struct key_table places;      /* by endpoint and thread */
    struct key_table world_ranks; /* by endpoint */
    struct key_table taken_ids;
    int32_t next_spare_id;
    struct recent_line recent[RECENT_LINE_COUNT];
};

void clog2_lines_init(struct clog2_lines *lines, struct event_log *log, int32_t world_size,
                      int32_t thread_count);
void clog2_lines_free(struct clog2_lines *lines);

/* What a communicator record says. The first one for an endpoint counts. */
void clog2_lines_introduce(struct clog2_lines *lines, struct endpoint endpoint, int32_t world_rank);

uint32_t clog2_line_of_slowly(struct clog2_lines *lines, struct endpoint endpoint, int32_t thread);

/* A communicator's ranks lie side by side, and so do not collide as they would in a hash table. */
static inline struct recent_line *clog2_recent_entry(struct clog2_lines *lines,
                                                     struct endpoint endpoint, int32_t thread)
{
    uint32_t spread = 1567 * (uint32_t)endpoint.communicator + 2531 * (uint32_t)thread;
    return &lines->recent[(spread + (uint32_t)endpoint.rank) % RECENT_LINE_COUNT];
}

/* The line's place in the log's definitions, or KEY_ABSENT if it was not met lately. */
static inline uint32_t clog2_recent_line(struct clog2_lines *lines, struct endpoint endpoint,
                                         int32_t thread)
{
    const struct recent_line *line = clog2_recent_entry(lines, endpoint, thread);
    bool is_it = line->endpoint.rank == endpoint.rank && line->thread == thread &&
                 line->endpoint.communicator == endpoint.communicator;
    return is_it ? line->place : KEY_ABSENT;
}

/* The same for any line, which is added if it is new. */
static inline uint32_t clog2_line_of(struct clog2_lines *lines, struct endpoint endpoint,
                                     int32_t thread)
{
    uint32_t place = clog2_recent_line(lines, endpoint, thread);
    if (place == KEY_ABSENT) {
        place = clog2_line_of_slowly(lines, endpoint, thread);
        *clog2_recent_entry(lines, endpoint, thread) =
            (struct recent_line){endpoint, thread, place};
    }
    return place;
}

#endif
