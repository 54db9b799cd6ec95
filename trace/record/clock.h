/* CLOCK_MONOTONIC at a fraction of its cost; recorder_now reads it. */
#ifndef TRACE_RECORD_CLOCK_H
#define TRACE_RECORD_CLOCK_H

/* From now on uses the cycle counter, if the kernel trusts it. */
void clock_prepare(void);

#endif
