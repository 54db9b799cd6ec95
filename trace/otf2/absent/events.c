/* Takes the reader's place in a build without the OTF2 library. */
#include "trace/otf2/events.h"

#include "common/archive_files.h"

static bool refuse(struct event_log *log, const char *const *paths, size_t path_count,
                   struct error *err)
{
    (void)log;
    (void)path_count;
    return error_set(err,
                     "%s: is an OTF2 archive, and this build lacks the OTF2 library; install it "
                     "(Debian: libopen-trace-format2-dev) and run make again",
                     paths[0]);
}

static void close_log(struct event_log *log)
{
    (void)log;
}

const struct log_format otf2_format = {
    .name = "OTF2", .recognises = is_otf2_anchor, .open = refuse, .close = close_log};
