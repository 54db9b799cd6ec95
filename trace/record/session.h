/* What the core's files share about the recording in progress, and how it fails. */
#ifndef TRACE_RECORD_SESSION_H
#define TRACE_RECORD_SESSION_H

#include <limits.h>
#include <stdatomic.h>

#include "trace/clog2/preamble.h"

/* Reached without a function call, even from a shared library. */
#define FAST_THREAD_LOCAL _Thread_local __attribute__((tls_model("initial-exec")))

struct session {
    atomic_bool is_recording, is_paused, has_failed;

    /* The rest changes only while nothing is recorded. */
    bool is_forked; /* this is a child of the process that recorded */
    bool keeps_all_polls, logs_overhead;
    int32_t world_rank;
    double epoch;
    struct clog2_preamble preamble; /* of each part, but for its thread count */
    char directory[PATH_MAX];       /* absolute, since the program may change its own */
};

extern __attribute__((visibility("hidden"))) struct session session;

/* Ends the recording. Of the processes that share the directory, the first to fail says why. */
void session_fail(const char *path, int cause);

/* System calls between these two neither change the program's errno nor cancel its thread. */
struct shield {
    int error_number, cancel_state;
};

struct shield shield_raise(void);
void shield_lower(struct shield shield);

#endif
