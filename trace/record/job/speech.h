/* What a job says to the user. */
#ifndef TRACE_RECORD_JOB_SPEECH_H
#define TRACE_RECORD_JOB_SPEECH_H

#include "common/error.h"

/* One line on standard error, under a guard. Only rank 0 speaks. */
void announce(const char *format, ...) PRINTF_LIKE(1);

/* The same from any rank. */
void say(const char *format, ...) PRINTF_LIKE(1);

/* Gives up after two seconds. */
void wait_briefly(bool (*is_over)(const void *context), const void *context);

/* For mpiexec to read standard error: it drops the rest when a job ends early. */
void wait_until_heard(void);

#endif
