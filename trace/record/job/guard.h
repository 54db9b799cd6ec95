/* Keeps the job's work from showing in the program: in errno, as a cancellation point, as the
 * signal for a file that grows past its limit, or as MPI calls in the log. */
#ifndef TRACE_RECORD_JOB_GUARD_H
#define TRACE_RECORD_JOB_GUARD_H

#include <signal.h>

#include "common/error.h"
#include "trace/record/session.h"

struct guard {
    struct shield shield;
    sigset_t usual_mask, was_pending;
};

struct guard guard_raise(void);
void guard_lower(const struct guard *guard);

/* One line on standard error, under a guard. Only rank 0 speaks. */
void announce(const char *format, ...) PRINTF_LIKE(1);

/* The same from any rank. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Gives up after two seconds. */
void wait_briefly(bool (*is_over)(const void *context), const void *context);

/* For mpiexec to read standard error: it drops the rest when a job ends early. */
void wait_until_heard(void);

#endif
