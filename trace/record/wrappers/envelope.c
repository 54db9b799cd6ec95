#include "trace/record/wrappers/envelope.h"

#include "trace/record/wrappers/comms.h"

/* A question about a missing type would raise an error that the program never caused. */
static bool find_size(MPI_Count count, MPI_Datatype type, int64_t *size)
{
    MPI_Count each = 0;
    if (count < 0 || (count > 0 && (type == MPI_DATATYPE_NULL || !type ||
                                    PMPI_Type_size_x(type, &each) != MPI_SUCCESS)))
        return false;
    if (each < 0 || __builtin_mul_overflow(count, each, size))
        *size = INT64_MAX;
    return true;
}

struct envelope envelope_from(MPI_Comm handle, int rank, int tag, MPI_Count count,
                              MPI_Datatype type)
{
    const struct comm *comm = find_comm(handle);
    struct envelope envelope = {.line = comm ? comm->line : NULL, .rank = rank, .tag = tag};
    if (!comm || (rank != MPI_ANY_SOURCE && (rank < 0 || rank >= comm->peer_count)) ||
        (tag != MPI_ANY_TAG && tag < 0))
        return envelope;
    envelope.is_message = find_size(count, type, &envelope.size);
    envelope.peer = (struct clog2_peer){CLOG2_ANY, tag == MPI_ANY_TAG ? CLOG2_ANY : tag};
    if (rank != MPI_ANY_SOURCE)
        envelope.peer.world_rank = comm->world_ranks ? comm->world_ranks[rank] : rank;
    return envelope;
}

struct envelope envelope_to(MPI_Comm handle, int rank, int tag, MPI_Count count, MPI_Datatype type)
{
    struct envelope envelope = envelope_from(handle, rank, tag, count, type);
    envelope.is_message = envelope.is_message && !has_wildcard(&envelope);
    return envelope;
}

/* MPICH and Open MPI keep a status's size in bytes, so the receive's type, which the program may
 * have freed by now, is not needed. */
void envelope_learn(struct envelope *envelope, const MPI_Status *status)
{
    MPI_Count size = 0;
    PMPI_Get_elements_x(status, MPI_BYTE, &size);
    envelope->rank = status->MPI_SOURCE;
    envelope->tag = status->MPI_TAG;
    envelope->size = size < 0 ? 0 : size;
    envelope->is_message = envelope->is_message && envelope->rank >= 0 && envelope->tag >= 0;
}

void record_envelope(const struct envelope *envelope, double time, int32_t event)
{
    if (envelope->is_message && records_messages())
        record_message(envelope->line, time, event, envelope->rank, envelope->tag, envelope->size);
}
