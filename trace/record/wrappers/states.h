/* The state that stands for each call in the log, and which of them the user wants. */
#ifndef TRACE_RECORD_WRAPPERS_STATES_H
#define TRACE_RECORD_WRAPPERS_STATES_H

#include <mpi.h>
#include <stdatomic.h>

#include "trace/record/recorder.h"

enum call_id {
    ID_Init,        // NOLINT(readability-identifier-naming): as the rows spell theirs
    ID_Init_thread, // NOLINT(readability-identifier-naming)
    ID_Finalize,    // NOLINT(readability-identifier-naming)
#define CALL(name, ...) ID_##name,
#define COUNTED CALL
#include "trace/record/wrappers/calls.def"
#undef CALL
#undef COUNTED
    CALL_ID_COUNT
};

/* Plain data, which one rank works out for all. */
struct selection {
    bool calls[CALL_ID_COUNT];
    bool failed_polls[CALL_ID_COUNT];
    bool messages; /* all or none, since one that is missing would shift the later arrows */
};

/* From the lists of --only and --skip. On rank 0, it reports words that match nothing. */
void select_calls(struct selection *selection, const char *only, const char *skip);

const char *call_name(enum call_id id);

/* The start event of the call's state, and that of its fold. A thread's first use defines them. */
int32_t state_event(enum call_id id);
struct poll_kind poll_kind_of(enum call_id id);

#endif
