/* One end of a message: where it goes or comes from, and its size. */
#ifndef TRACE_RECORD_WRAPPERS_ENVELOPE_H
#define TRACE_RECORD_WRAPPERS_ENVELOPE_H

#include "trace/record/wrappers/call.h"

struct envelope {
    const struct log_comm *line; /* NULL if the communicator is unknown */
    bool is_message;             /* not with MPI_PROC_NULL, nor with what MPI will refuse */
    int rank, tag;               /* a receive's may be wildcards until it is matched */
    int64_t size;                /* and its size is that of its room */
    struct clog2_peer peer;
};

struct envelope envelope_to(MPI_Comm handle, int rank, int tag, MPI_Count count, MPI_Datatype type);
struct envelope envelope_from(MPI_Comm handle, int rank, int tag, MPI_Count count,
                              MPI_Datatype type);

/* Takes the source, tag and size from the status of a receive. */
void envelope_learn(struct envelope *envelope, const MPI_Status *status);

static inline bool has_wildcard(const struct envelope *envelope)
{
    return envelope->rank == MPI_ANY_SOURCE || envelope->tag == MPI_ANY_TAG;
}

static inline const struct clog2_peer *peer_of(const struct envelope *envelope)
{
    return envelope->is_message ? &envelope->peer : NULL;
}

static inline int error_class_of(int result)
{
    int class = MPI_SUCCESS;
    if (result != MPI_SUCCESS)
        PMPI_Error_class(result, &class);
    return class;
}

/* Whether a receive with this result has used up a message. */
static inline bool took_message(int result)
{
    int class = error_class_of(result);
    return class == MPI_SUCCESS || class == MPI_ERR_TRUNCATE;
}

/* `event` is CLOG2_SEND or CLOG2_RECEIVE. */
void record_envelope(const struct envelope *envelope, double time, int32_t event);

#endif
