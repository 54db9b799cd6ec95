/* Requests, and the messages of matched probes, from the call that makes one to its end. */
#ifndef TRACE_RECORD_WRAPPERS_REQUESTS_H
#define TRACE_RECORD_WRAPPERS_REQUESTS_H

#include "trace/record/wrappers/book.h"
#include "trace/record/wrappers/receives.h"

/* What a request does. A collective has neither message. */
struct plan {
    struct envelope send, receive;
    const struct log_comm *line;
    bool is_persistent;
    bool has_vague_status; /* MPICH does not fill it in for MPI_Isendrecv and MPI_Precv_init */
};

struct request {
    struct entry entry;
    struct plan plan;
    struct receive receive;
    bool is_active;
};

void requests_start(void);

/* These take the lock themselves. */

void add_request(MPI_Request handle, const struct plan *plan);

/* Writes the sends among them with that time. */
void start_requests(int count, const MPI_Request *handles, double time);

void cancel_request(MPI_Request handle);

/* Before MPI frees it. */
void remove_request(MPI_Request handle);

void add_match(MPI_Message handle, MPI_Comm comm, const MPI_Status *status);

/* Takes it out of its book, or returns NULL. One of the next two must follow. */
struct request *take_match(const MPI_Message *handle);
void complete_match(struct request *match, int result);
void post_match(struct request *match, int result, const MPI_Request *handle);

/* These need the lock. */

/* NULL also if it is not active. */
struct request *find_active_request(MPI_Request handle, uint64_t moment);

/* Of the requests that one call has completed, all learn their results before any is retired. */
void request_learn(struct request *request, const MPI_Status *status, int result);
void request_retire(struct request *request, bool is_freed);

#endif
