/* A simulated MS-MPI job: what was asked for, its state, and the counts for truth.json.
 * Times are true nanoseconds after EPOCH_FILETIME. */
#ifndef TESTS_SUPPORT_ETL_JOB_JOB_H
#define TESTS_SUPPORT_ETL_JOB_JOB_H

#include "tests/support/etl_job/node.h"

enum { INIT_TIME = 100000000, FIRST_STEP_TIME = 200000000, STEP_LENGTH = 250000000 };

struct options {
    int nodes, ranks_per_node, steps, seed, pointer, windows_minor;
    bool wildcards, blind_wildcards, no_rank_events, no_packets, chain, one_way;
    double bend_ppm;
    const char *directory;
};

enum call {
    ALLREDUCE,
    BARRIER,
    BCAST,
    COMM_FREE,
    COMM_RANK,
    COMM_SIZE,
    COMM_SPLIT,
    FINALIZE,
    GET_COUNT,
    INIT,
    IRECV,
    ISEND,
    PACK,
    RECV,
    SEND,
    TEST,
    UNPACK,
    WAIT,
    WAITALL,
    CALL_COUNT
};

enum traffic { USER_TRAFFIC, COLLECTIVE_TRAFFIC, OTHER_TRAFFIC, TRAFFIC_COUNT };

/* From one rank to another. */
struct link {
    int64_t last_arrival;
    int packets, user_messages;
};

struct rank {
    struct job *job;
    struct node *node;
    struct link *links; /* by the receiver's world rank */
    int number, pid, cpu, depth;
    int64_t now;
    int64_t calls[CALL_COUNT], outer_calls[CALL_COUNT];
    int64_t sends[TRAFFIC_COUNT], receives[TRAFFIC_COUNT];
};

struct job {
    struct options options;
    struct node *nodes;
    struct rank *ranks;
    int size;
    uint64_t random;
    int64_t end;
    int64_t user_bytes, user_wildcard, user_inter_node;
    int64_t packets, inter_node_packets, reversed_packets;
};

/* From 0 to limit - 1, by SplitMix64. */
static inline int64_t random_below(struct job *job, int64_t limit)
{
    uint64_t z = job->random += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (int64_t)((z ^ z >> 31) % (uint64_t)limit);
}

static inline void wait_until(struct rank *rank, int64_t time)
{
    if (rank->now < time)
        rank->now = time;
}

void run_program(struct job *job);
bool write_truth(const struct job *job, const char *path, struct error *err);

#endif
