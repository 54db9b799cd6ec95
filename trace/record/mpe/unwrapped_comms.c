#include "trace/record/mpe/unwrapped_comms.h"

#ifndef CLOG_NOMPI

#include <pthread.h>
#include <stdlib.h>

#include "trace/record/comm_name.h"

/* A program may make and free the same communicator again and again. */
struct known_comm {
    uint64_t name;
    const struct log_comm *comm;
    struct known_comm *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct known_comm *known_comms;
static struct clog2_gid job_gid;
static int cache_key = MPI_KEYVAL_INVALID;

void unwrapped_comms_prepare(void)
{
    if (cache_key != MPI_KEYVAL_INVALID)
        return;
    job_gid = recorder_new_gid();
    PMPI_Bcast(&job_gid, sizeof job_gid, MPI_BYTE, 0, MPI_COMM_WORLD);
    PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, MPI_COMM_NULL_DELETE_FN, &cache_key, NULL);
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
        name = name_mix(name, (uint32_t)world_rank);
    }
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return name;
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
        facts->local_group = name_gid(&job_gid, name_mix(name, remote));
        facts->remote_group = name_gid(&job_gid, name_mix(remote, name));
        name ^= remote;
    }
    facts->gid = name_gid(&job_gid, name);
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
