/* Follows a rank's requests, to find the call that ends each receive. */
#ifndef TRACE_ETL_MSMPI_REQUESTS_H
#define TRACE_ETL_MSMPI_REQUESTS_H

#include "trace/etl/msmpi/rank.h"

enum request_kind { REQUEST_OTHER, REQUEST_SEND, REQUEST_RECEIVE, REQUEST_COLLECTIVE };

struct request {
    int32_t handle;
    enum request_kind kind;
    struct envelope envelope;
    bool is_persistent, is_active, is_cancelled;
    /* Private */
    bool may_have_ended;
    struct moment latest_end; /* if so, its data had arrived by then */
    int64_t activity;         /* of its link at that moment */
    int64_t serial;           /* of a collective */
};

struct requests *requests_new(void);
void requests_free(struct requests *requests);

/* NULL for an unknown handle. The pointer lasts until a request is added or ended. */
struct request *request_find(const struct rank *rank, int32_t handle);

/* The persistent request that this send or receive is most likely to start, or NULL. */
struct request *request_like(const struct rank *rank, enum request_kind kind,
                             const struct envelope *envelope);

void request_add(struct rank *rank, struct request request);
void request_start(struct rank *rank, struct request *request);
void request_forget(struct rank *rank, int32_t handle);

/* The other `count` requests of an MPI_Startall, where no message events name them. */
void requests_start_rest(struct rank *rank, int32_t count);

/* At the leave of a call that waits or tests. */
void requests_end(struct rank *rank, const struct call *call, const struct fields *outputs);

/* Whether a non-blocking collective may be at work. */
bool requests_have_collective(const struct rank *rank);

/* Ends a receive of the library's own once the collectives that are open now have ended. */
void requests_defer(struct rank *rank, const struct envelope *envelope);

/* After MPI_Finalize, every request has ended. Otherwise the open receives count as skipped. */
void requests_finish(struct rank *rank, bool is_finalized);

/* The envelope with what a status adds to it. */
struct envelope with_status(struct envelope envelope, const struct status *status);

#endif
