/* Writes a stream out as one sound, finalised, big-endian log: the work of clog2_join,
 * clog2_repair and mpicsync. It shows its progress, and warns on standard error. */
#ifndef TRACE_CLOG2_TOOL_COPY_H
#define TRACE_CLOG2_TOOL_COPY_H

#include "trace/clog2/retimer.h"

struct clog2_copy {
    const char *path;
    const struct clog2_comms *comms;
    bool is_in_place; /* the user names no output, and may have no other copy */

    struct clog2_retimer *retimer; /* or NULL */

    /* Results. Definitions are added only where a log was cut short, and so lost its own. */
    struct clog2_preamble preamble;
    int64_t records, added_definitions;
};

/* Errors start with a path. */
bool clog2_copy_stream(struct clog2_copy *copy, struct clog2_stream *stream, struct error *err);

#endif
