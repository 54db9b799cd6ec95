/* Merges an archive's event files in order of time. Each is read a little ahead, because the line
 * of an MPI call depends on a communicator that only a later record names. */
#ifndef TRACE_ARCHIVE_MERGER_H
#define TRACE_ARCHIVE_MERGER_H

#include "common/error.h"
#include "common/heap.h"
#include "trace/event.h"

enum readiness {
    QUEUED_READY,
    QUEUED_OPEN,  /* may still change, so it is held back if that takes little memory */
    QUEUED_BLANK, /* keeps a place for an event that may never come */
};

struct queued_event {
    struct event event; /* without its time */
    uint64_t ticks;
    enum readiness readiness;
};

/* One event file. Starts zeroed. */
struct source {
    struct queued_event *queue;
    size_t head, count, room;
    uint64_t first_serial; /* that of queue[0] */
    bool has_ended;
};

/* Starts zeroed but for the first two. */
struct merger {
    /* Reads some records, which may give no event, or sets `has_ended`. */
    bool (*refill)(struct source *source, struct error *err);
    uint64_t ticks_per_second;
    struct source **sources;
    size_t source_count, source_room;
    struct heap heap;
    uint64_t origin; /* the ticks of the first event, which is at 0 seconds */
    bool has_started;
};

/* The source stays the caller's, and must outlive the merger. */
void merger_add(struct merger *merger, struct source *source);
void merger_free(struct merger *merger);

/* As a log_format's `read`. */
bool merger_read(struct merger *merger, struct event *events, size_t room, size_t *count,
                 struct error *err);

/* Returns its serial number. */
uint64_t source_push(struct source *source, struct queued_event event);

/* NULL if it has left the queue. */
struct queued_event *source_find(struct source *source, uint64_t serial);

#endif
