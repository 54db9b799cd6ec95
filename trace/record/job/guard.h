/* Keeps the job's work from showing in the program: in errno, as a cancellation point, as the
 * signal for a file that grows past its limit, or as MPI calls in the log. */
#ifndef TRACE_RECORD_JOB_GUARD_H
#define TRACE_RECORD_JOB_GUARD_H

#include <signal.h>

#include "trace/record/session.h"

struct guard {
    struct shield shield;
    sigset_t usual_mask, was_pending;
};

struct guard guard_raise(void);
void guard_lower(const struct guard *guard);

#endif
