/* Takes the reader's place in a build without the OTF library. */
#include "trace/otf/events.h"

#include "common/archive_files.h"

static bool refuse(struct event_log *log, const char *const *paths, size_t path_count,
                   struct error *err)
{
    (void)log;
    (void)path_count;
    return error_set(err,
                     "%s: is an OTF archive, and this build lacks the OTF library; install it "
                     "(Debian: libopen-trace-format-dev zlib1g-dev) and run make again",
                     paths[0]);
}

static void close_log(struct event_log *log)
{
    (void)log;
}

const struct log_format otf_format = {
    .name = "OTF", .recognises = is_otf_anchor, .open = refuse, .close = close_log};
