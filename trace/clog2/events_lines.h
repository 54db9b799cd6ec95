/* The lines of a CLOG2 log: one for each thread of each rank of each communicator. */
#ifndef TRACE_CLOG2_EVENTS_LINES_H
#define TRACE_CLOG2_EVENTS_LINES_H

#include "trace/event_log.h"

struct clog2_lines {
    struct event_log *log;
    int32_t world_size, thread_count;
    struct key_table places;      /* by endpoint and thread */
    struct key_table world_ranks; /* by endpoint */
    struct key_table taken_ids;
    int32_t next_spare_id;
};

void clog2_lines_init(struct clog2_lines *lines, struct event_log *log, int32_t world_size,
                      int32_t thread_count);
void clog2_lines_free(struct clog2_lines *lines);

/* What a communicator record says. The first one for an endpoint counts. */
void clog2_lines_introduce(struct clog2_lines *lines, struct endpoint endpoint, int32_t world_rank);

uint32_t clog2_lines_add(struct clog2_lines *lines, struct endpoint endpoint, int32_t thread);

static inline struct key clog2_line_key(struct endpoint endpoint, int32_t thread)
{
    return (struct key){.a = key_pair(endpoint.communicator, endpoint.rank), .c = (uint32_t)thread};
}

/* The line's place in the log's definitions, where it is added if it is new. */
static inline uint32_t clog2_line_of(struct clog2_lines *lines, struct endpoint endpoint,
                                     int32_t thread)
{
    uint32_t place = key_table_find(&lines->places, clog2_line_key(endpoint, thread));
    return place != KEY_ABSENT ? place : clog2_lines_add(lines, endpoint, thread);
}

#endif
