/* The clock that all processes of one running kernel share. */
#ifndef TRACE_RECORD_JOB_BOOT_H
#define TRACE_RECORD_JOB_BOOT_H

#include <stdint.h>

struct boot_clock {
    uint64_t id;  /* the same in just those processes */
    double shift; /* by which a time namespace sets this process's CLOCK_MONOTONIC ahead of it */
};

struct boot_clock boot_clock(void);

#endif
