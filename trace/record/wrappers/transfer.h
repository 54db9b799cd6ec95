/* The point-to-point calls, before and after the real one. */
#ifndef TRACE_RECORD_WRAPPERS_TRANSFER_H
#define TRACE_RECORD_WRAPPERS_TRANSFER_H

#include "trace/record/wrappers/requests.h"

/* A call that may block. Its send is written at once, since the job may end inside it. */
struct transfer {
    struct receive *receive; /* NULL without memory */
    MPI_Status status;
};

void send_enter(struct call *call, struct envelope send);

/* Returns the status to give to MPI. `send` is NULL if the call only receives. */
MPI_Status *receive_enter(struct call *call, struct transfer *transfer, const struct envelope *send,
                          struct envelope receive, MPI_Status *status);
void receive_leave(struct call *call, struct transfer *transfer, const MPI_Status *status,
                   int result);

/* A call that does not block. Its send is written if MPI accepts it, with the time from before,
 * which post_enter returns. `request` is NULL if the call makes none. */
double post_enter(struct call *call, const struct plan *plan);
void post_leave(struct call *call, const struct plan *plan, double time, const MPI_Request *request,
                int result);

#endif
