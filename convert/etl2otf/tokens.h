/* The numbers by which an archive's records refer to each other. Every node arrives at the same
 * ones without asking the others. In OTF, 0 means none. */
#ifndef CONVERT_ETL2OTF_TOKENS_H
#define CONVERT_ETL2OTF_TOKENS_H

#include "trace/etl/msmpi/job.h"

enum { TICKS_PER_SECOND = 1000000000 };

/* Processes and their groups share one range of tokens. */
enum { FIRST_GROUP_TOKEN = 1000000000 };

/* Of a rank's first thread, and of the stream with all its threads. */
static inline uint32_t rank_token(int32_t world_rank)
{
    return (uint32_t)world_rank + 1;
}

/* 0 if there are too many threads. */
static inline uint32_t thread_token(const struct msmpi_job *job, int32_t world_rank, int32_t thread)
{
    int64_t token = (int64_t)thread * job->world_size + rank_token(world_rank);
    return token > 0 && token < FIRST_GROUP_TOKEN ? (uint32_t)token : 0;
}

static inline int32_t rank_of_token(const struct msmpi_job *job, uint32_t token)
{
    return (int32_t)(token - 1) % job->world_size;
}

static inline int32_t thread_of_token(const struct msmpi_job *job, uint32_t token)
{
    return (int32_t)(token - 1) / job->world_size;
}

static inline uint32_t communicator_token(size_t communicator)
{
    return FIRST_GROUP_TOKEN + (uint32_t)communicator;
}

/* 0 if the job does not know that member. */
static inline uint32_t member_token(const struct msmpi_job *job, struct endpoint member)
{
    if (member.communicator < 0 || (size_t)member.communicator >= job->communicator_count)
        return 0;
    const struct msmpi_communicator *communicator = &job->communicators[member.communicator];
    if (member.rank < 0 || member.rank >= communicator->size)
        return 0;
    int32_t world_rank = communicator->members[member.rank];
    return world_rank >= 0 && world_rank < job->world_size ? rank_token(world_rank) : 0;
}

#endif
