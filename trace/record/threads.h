/* Gives each thread a log to itself, and that of a thread that has ended to the next. */
#ifndef TRACE_RECORD_THREADS_H
#define TRACE_RECORD_THREADS_H

#include "trace/record/poll_folder.h"
#include "trace/record/session.h"

/* Never freed, so a thread may keep pointing to it. */
struct thread_log {
    atomic_bool is_busy;    /* between thread_enter and thread_leave */
    atomic_bool is_retired; /* its session is over */
    struct part_writer part;
    struct folder folder;
    bool *has_comm; /* by ID: whether the part has its records */
    size_t comm_room;
    bool has_spill_definition;

    bool is_taken;
    struct thread_log *older;
    char **all_paths; /* a session's last log keeps what recorder_stop returned */
};

extern __attribute__((visibility("hidden"))) FAST_THREAD_LOCAL struct thread_log *own_thread_log;

/* NULL if there is no recording, or after a fault. */
struct thread_log *thread_take_log(void);

static inline void thread_leave(struct thread_log *log)
{
    atomic_store_explicit(&log->is_busy, false, memory_order_release);
}

/* Whether the caller may write to its own log, until thread_leave. It may not once the recording
 * has ended, or in a signal handler that has interrupted a record. */
static inline bool thread_enter_log(struct thread_log *log)
{
    if (atomic_load_explicit(&log->is_busy, memory_order_relaxed))
        return false;
    atomic_store_explicit(&log->is_busy, true, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
    if (atomic_load_explicit(&session.is_recording, memory_order_relaxed) &&
        !atomic_load_explicit(&log->is_retired, memory_order_relaxed))
        return true;
    thread_leave(log);
    return false;
}

/* The same, for a thread that may have no log yet; NULL if it may not write. */
static inline struct thread_log *thread_enter(void)
{
    struct thread_log *log = own_thread_log;
    if (!log || atomic_load_explicit(&log->is_retired, memory_order_relaxed))
        log = thread_take_log();
    return log && thread_enter_log(log) ? log : NULL;
}

/* Once the session has stopped recording: waits for records in progress, and closes every part. */
struct recorded threads_finish(void);

#endif
