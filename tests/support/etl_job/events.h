/* The events that a rank logs. Each takes a little of its time.
 *
 * A layout has a letter for each field of the payload: 'i' takes an int for 4 bytes, 'b' an int
 * for 1 byte, and 'p' is a pointer, which takes no argument. */
#ifndef TESTS_SUPPORT_ETL_JOB_EVENTS_H
#define TESTS_SUPPORT_ETL_JOB_EVENTS_H

#include "tests/support/etl_job/job.h"

enum event {
    RANK_STARTED,
    RANK_FINISHED,
    SEND_MESSAGE,
    RECEIVE_MESSAGE,
    SOCKET_INLINE,
    SOCKET_SENT,
    SOCKET_PACKET,
    SOCKET_RECEIVED,
    MEMORY_INLINE,
    MEMORY_SENT,
    MEMORY_PACKET,
    MEMORY_RECEIVED,
};

const char *call_name(enum call call);

void log_enter(struct rank *rank, enum call call, const char *layout, ...);
void log_leave(struct rank *rank, enum call call, const char *layout, ...);
void log_event(struct rank *rank, enum event event, const char *layout, ...);

/* Records that are not MS-MPI's: one with the id of MPI_Send's enter, and the kernel's. */
void log_other_provider(struct rank *rank);
void log_kernel_sample(struct node *node, int cpu, int64_t time);

#endif
