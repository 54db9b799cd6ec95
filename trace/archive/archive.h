/* What the readers of OTF and OTF2 share: they decode records, and this makes events of them. */
#ifndef TRACE_ARCHIVE_ARCHIVE_H
#define TRACE_ARCHIVE_ARCHIVE_H

#include "trace/archive/functions.h"
#include "trace/archive/merger.h"
#include "trace/archive/places.h"
#include "trace/splitter.h"

enum { RECORDS_PER_REFILL = 64 };

struct archive {
    struct event_log *log;
    const char *anchor;
    char *stem;
    struct places places;
    struct functions functions;
    struct merger merger;
    struct call_stack *stacks; /* by thread */
};

/* Where and when a record was written. */
struct moment {
    struct source *source;
    uint32_t thread;
    uint64_t ticks;
};

struct archive_message {
    enum event_kind kind;
    struct communicator *communicator;
    uint32_t peer; /* a thread, or KEY_ABSENT */
    uint32_t tag;
    uint64_t size;
};

struct archive_collective {
    struct communicator *communicator;
    uint32_t root; /* a thread, or KEY_ABSENT */
    uint64_t bytes_sent, bytes_received;
};

/* The one path must end in `suffix`. It must be freed even after a failure. */
bool archive_init(struct archive *archive, struct event_log *log, const char *const *paths,
                  size_t path_count, const char *suffix, struct error *err);
void archive_free(struct archive *archive);

/* Comes between the definitions of the threads and those of the communicators. */
void archive_rank_threads(struct archive *archive);

/* Says that a file of the archive cannot be opened, by errno. Is false. */
bool archive_lacks(const struct archive *archive, const char *path, struct error *err);

/* A splitter's `cut`, for events that are spread evenly over so many ticks. */
bool archive_cut(const struct archive *archive, uint64_t ticks, const double *shares,
                 struct log_cut *cuts, size_t count);

void archive_enter(struct archive *archive, struct moment at, const struct function *function);
/* Without a function, it leaves the innermost. */
void archive_leave(struct archive *archive, struct moment at, const struct function *function);
void archive_message(struct archive *archive, struct moment at, struct archive_message message);
/* Anywhere directly inside its call. */
void archive_collective(struct archive *archive, struct moment at,
                        struct archive_collective collective);

#endif
