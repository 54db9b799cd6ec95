#include "trace/record/mpe/unwrapped_comms.h"

#ifndef CLOG_NOMPI

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

/* A program may make and free the same communicator again and again. */
struct known_comm {
    uint64_t name;
    const struct log_comm *comm;
    struct known_comm *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct known_comm *known_comms;
static struct clog2_gid job_gid; /* sets this job's names apart from another's */
static int cache_key = MPI_KEYVAL_INVALID;

void unwrapped_comms_prepare(void)
{
    if (cache_key != MPI_KEYVAL_INVALID)
        return;
    job_gid = recorder_new_gid();
    PMPI_Bcast(&job_gid, sizeof job_gid, MPI_BYTE, 0, MPI_COMM_WORLD);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &cache_key, NULL);
}

/* SplitMix64's finaliser: with thousands of communicators, names need all 64 bits. */
static uint64_t mix(uint64_t hash, uint64_t value)
{
    uint64_t bits = hash * 0x9e3779b97f4a7c15U + value + 1;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* `group_of` gives the local or the remote group. */
static uint64_t name_members(MPI_Comm comm, int (*group_of)(MPI_Comm, MPI_Group *))
{
    MPI_Group group;
    MPI_Group world;
    int size;
    group_of(comm, &group);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    PMPI_Group_size(group, &size);
    uint64_t name = 0;
    for (int rank = 0; rank < size; rank++) {
        int world_rank;
        PMPI_Group_translate_ranks(group, 1, &rank, world, &world_rank);
        name = mix(name, (uint32_t)world_rank);
    }
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return name;
}

static struct clog2_gid gid_of(uint64_t name)
{
    struct clog2_gid gid = {.time = job_gid.time, .random = job_gid.random};
    snprintf(gid.host, sizeof gid.host, "%016" PRIx64, name);
    return gid;
}

/* Returns the communicator's name. */
static uint64_t gather_facts(MPI_Comm comm, struct log_comm_facts *facts)
{
    int is_inter;
    int rank;
    PMPI_Comm_test_inter(comm, &is_inter);
    PMPI_Comm_rank(comm, &rank);
    *facts = (struct log_comm_facts){.event = CLOG2_INTRA_CREATE, .rank = rank};
    uint64_t name = name_members(comm, PMPI_Comm_group);
    if (is_inter) {
        uint64_t remote = name_members(comm, PMPI_Comm_remote_group);
        facts->event = CLOG2_INTER_CREATE;
        facts->local_group = gid_of(mix(name, remote));
        facts->remote_group = gid_of(mix(remote, name));
        name ^= remote;
    }
    facts->gid = gid_of(name);
    return name;
}

static const struct log_comm *find_or_add(uint64_t name, const struct log_comm_facts *facts)
{
    for (const struct known_comm *known = known_comms; known; known = known->next)
        if (known->name == name)
            return known->comm;
    struct known_comm *added = malloc(sizeof *added);
    if (!added)
        return NULL;
    *added = (struct known_comm){name, recorder_add_comm(recorder_world(), facts), known_comms};
    known_comms = added;
    return added->comm;
}

const struct log_comm *unwrapped_comm(MPI_Comm comm)
{
    const struct log_comm *found;
    int is_cached;
    pthread_mutex_lock(&lock);
    PMPI_Comm_get_attr(comm, cache_key, &found, &is_cached);
    if (!is_cached) {
        struct log_comm_facts facts;
        uint64_t name = gather_facts(comm, &facts);
        found = find_or_add(name, &facts);
        PMPI_Comm_set_attr(comm, cache_key, (void *)found);
    }
    pthread_mutex_unlock(&lock);
    return found;
}

#endif
