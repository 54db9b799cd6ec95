/* The state that stands for each call in the log, and which of them the user wants. */
#ifndef TRACE_RECORD_WRAPPERS_STATES_H
#define TRACE_RECORD_WRAPPERS_STATES_H

#include <mpi.h>
#include <stdatomic.h>

#include "trace/clog2/part.h"
#include "trace/record/recorder.h"
#include "trace/record/session.h"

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

/* From the lists of --only and --skip. Words that match nothing are ignored. */
void select_calls(struct selection *selection, const char *only, const char *skip);

const char *call_name(enum call_id id);

/* The start event of the call's state, and that of its fold. Each thread's part has definitions of
 * its own, so a thread's first use writes them. */

extern _Atomic int32_t state_events[CALL_ID_COUNT];
extern FAST_THREAD_LOCAL bool has_state[CALL_ID_COUNT], has_fold[CALL_ID_COUNT];

__attribute__((cold)) void define_state(enum call_id id);
__attribute__((cold)) void define_fold(enum call_id id);

static inline int32_t state_event(enum call_id id)
{
    if (!has_state[id])
        define_state(id);
    return atomic_load_explicit(&state_events[id], memory_order_relaxed);
}

static inline struct poll_kind poll_kind_of(enum call_id id)
{
    if (!has_fold[id])
        define_fold(id);
    return (struct poll_kind){state_event(id), CLOG2_FIRST_FOLD_EVENT + 2 * (int32_t)id};
}

#endif
