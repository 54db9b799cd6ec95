#include "trace/record/job/mpi/channel.h"

#include <stdlib.h>

bool channel_open(struct channel *channel, int peer, size_t chunk_size)
{
    uint8_t *memory = malloc(2 * chunk_size);
    *channel = (struct channel){
        .peer = peer, .chunk_size = chunk_size, .memory = memory, .request = MPI_REQUEST_NULL};
    if (!memory)
        return false;
    channel->in_use = memory;
    channel->span = (struct span){memory, memory};
    channel->travelling = memory + chunk_size;
    return true;
}

void channel_close(struct channel *channel)
{
    free(channel->memory);
}

static void swap_chunks(struct channel *channel)
{
    uint8_t *arrived = channel->travelling;
    channel->travelling = channel->in_use;
    channel->in_use = arrived;
    channel->span = (struct span){arrived, arrived + channel->chunk_size};
}

void channel_begin(struct channel *channel)
{
    channel->span.end = channel->in_use + channel->chunk_size;
}

/* A synchronous send, or MPI could buffer the whole log at a slow receiver. */
void channel_flush(struct channel *channel)
{
    int size = (int)(channel->span.at - channel->in_use);
    team_wait(&channel->request);
    swap_chunks(channel);
    PMPI_Issend(channel->travelling, size, MPI_BYTE, channel->peer, TAG_RECORDS, team_world(),
                &channel->request);
}

void channel_finish(struct channel *channel)
{
    if (channel->span.at > channel->in_use)
        channel_flush(channel);
    channel_flush(channel);
    team_wait(&channel->request);
}

void channel_listen(struct channel *channel)
{
    PMPI_Irecv(channel->travelling, (int)channel->chunk_size, MPI_BYTE, channel->peer, TAG_RECORDS,
               team_world(), &channel->request);
}

bool channel_refill(struct channel *channel)
{
    int size = team_wait(&channel->request);
    if (size <= 0)
        return false;
    swap_chunks(channel);
    channel->span.end = channel->in_use + size;
    channel_listen(channel);
    return true;
}
