/* Reads any event log as one stream in order of time. A format is one row in event_log.c. */
#ifndef TRACE_EVENT_LOG_H
#define TRACE_EVENT_LOG_H

#include "common/error.h"
#include "trace/definitions.h"
#include "trace/remarks.h"

struct event_log;
struct log_splitter;

/* Errors name the file, the offset and the cause, and say what to try. */
struct log_format {
    const char *name;
    /* Is given the first 64 KiB of a file, or all of a shorter one. */
    bool (*recognises)(const uint8_t *start, size_t size);
    /* Sets log->reader. Several paths are the parts of one log. `close` follows even a failure. */
    bool (*open)(struct event_log *log, const char *const *paths, size_t path_count,
                 struct error *err);
    /* Gives up to `room` events, and none only at the end. Their info lives until the next call. */
    bool (*read)(struct event_log *log, struct event *events, size_t room, size_t *count,
                 struct error *err);
    void (*close)(struct event_log *log);
    const struct log_splitter *splitter; /* NULL if one process must read it all */
};

struct event_log {
    const struct log_format *format;
    void *reader;
    struct definitions definitions;
    struct remarks remarks;
    double progress;      /* from 0 to 1 */
    int64_t record_bytes; /* of the records read so far, as MPE's converters count them */
};

/* NULL if the bytes are no event log's. */
const struct log_format *log_format_of(const uint8_t *start, size_t size);

/* It must be closed, even after a failure. */
bool event_log_open(struct event_log *log, const struct log_format *format,
                    const char *const *paths, size_t path_count, struct error *err);
void event_log_close(struct event_log *log);

static inline bool event_log_read(struct event_log *log, struct event *events, size_t room,
                                  size_t *count, struct error *err)
{
    return log->format->read(log, events, room, count, err);
}

#endif
