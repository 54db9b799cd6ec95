/* The spelling of Chrome's trace events. Times are whole nanoseconds, as Perfetto keeps them. */
#ifndef VIEWER_EXPORT_CHROME_EVENT_H
#define VIEWER_EXPORT_CHROME_EVENT_H

#include "common/json.h"
#include "slog2/slog2.h"

struct chrome_thread {
    int pid, tid;
};

/* Leaves the event open for more keys. */
void chrome_begin_event(struct json *json, const char *phase, const char *name, const char *group,
                        struct chrome_thread thread, int64_t time);
void chrome_duration(struct json *json, int64_t duration);

/* `kind` is "process" or "thread". */
void chrome_name_track(struct json *json, const char *kind, struct chrome_thread thread,
                       const char *name);

/* The keys and values of the drawable's info, inside an open object: by their names where its
 * format is like "tag=%d, size=%d", and else as one text. */
void chrome_info(struct json *json, const struct slog2_drawable *drawable);

#endif
