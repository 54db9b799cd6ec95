#include "trace/event_log.h"

#include "trace/clog/events.h"
#include "trace/clog2/events.h"
#include "trace/etl/msmpi/job.h"
#include "trace/otf/events.h"
#include "trace/otf2/events.h"

static const struct log_format *const formats[] = {&clog2_format, &clog_format, &etl_format,
                                                   &otf_format,   &otf2_format, NULL};

const struct log_format *log_format_of(const uint8_t *start, size_t size)
{
    for (const struct log_format *const *format = formats; *format; format++)
        if ((*format)->recognises(start, size))
            return *format;
    return NULL;
}

bool event_log_open(struct event_log *log, const struct log_format *format,
                    const char *const *paths, size_t path_count, struct error *err)
{
    *log = (struct event_log){.format = format};
    return format->open(log, paths, path_count, err);
}

void event_log_close(struct event_log *log)
{
    log->format->close(log);
    definitions_free(&log->definitions);
    remarks_free(&log->remarks);
}
