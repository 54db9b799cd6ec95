/* The merge's fast path. A large log is mostly runs of bare events on one communicator, and these
 * go from buffer to buffer without being decoded. */
#ifndef TRACE_RECORD_JOB_BARE_RUN_H
#define TRACE_RECORD_JOB_BARE_RUN_H

#include "trace/clog2/codec.h"

enum { BARE_SIZE = CLOG2_HEADER_SIZE + 8, RECENT_EVENT_COUNT = 256 };

/* Events by their low bits. */
struct recent_events {
    int32_t events[RECENT_EVENT_COUNT];
};

static inline bool is_recent(const struct recent_events *recent, int32_t event)
{
    return recent->events[(uint32_t)event % RECENT_EVENT_COUNT] == event;
}

struct bare_run {
    int32_t comm, new_comm;
    double until;
    struct span *room;
    const struct recent_events *allowed; /* NULL for all */
    double offset, slope;                /* of the correction */
    double last_time;
};

/* Copies as many events from the start of `from` as belong to the run and fit. */
void bare_run_copy(struct bare_run *run, struct span *from);

#endif
