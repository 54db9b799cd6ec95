#include "trace/record/wrappers/comms.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "trace/record/comm_name.h"

enum { WORLD_NAME = 1, SELF_NAME = 2 };

static struct book comms;
static struct comm world, self;
static int own_world_rank;
static struct clog2_gid job_gid;
static struct key_table repeats; /* how often each origin has made a communicator of some members */

void learn_first_comms(struct clog2_gid job)
{
    job_gid = job;
    world = (struct comm){.line = recorder_world(), .name = WORLD_NAME};
    self = (struct comm){.line = recorder_self(),
                         .name = SELF_NAME,
                         .peer_count = 1,
                         .world_ranks = &own_world_rank};
    PMPI_Comm_size(MPI_COMM_WORLD, &world.peer_count);
    PMPI_Comm_rank(MPI_COMM_WORLD, &own_world_rank);
}

const struct comm *find_comm(MPI_Comm handle)
{
    if (handle == MPI_COMM_WORLD)
        return &world;
    if (handle == MPI_COMM_SELF)
        return &self;
    lock_books();
    const struct comm *comm = book_find(&comms, HANDLE_KEY(handle), BOOK_NOW);
    unlock_books();
    return comm;
}

const struct log_comm *comm_line(MPI_Comm handle)
{
    const struct comm *comm = find_comm(handle);
    return comm ? comm->line : NULL;
}

const struct log_comm *wrapped_comm(MPI_Comm handle)
{
    const struct log_comm *line = comm_line(handle);
    return line ? line : recorder_world();
}

/* Names */

uint64_t origin_in(MPI_Comm parent, int tag)
{
    const struct comm *comm = find_comm(parent);
    return name_mix(comm ? comm->name : 0, (uint32_t)tag);
}

uint64_t origin_labelled(const char *label)
{
    uint64_t origin = 0;
    for (; label && *label; label++)
        origin = name_mix(origin, (uint8_t)*label);
    return origin;
}

static uint64_t next_name(uint64_t origin, uint64_t members)
{
    struct key key = {.a = origin, .b = members};
    lock_books();
    uint32_t count = key_table_find(&repeats, key);
    count = count == KEY_ABSENT ? 0 : count + 1;
    if (!key_table_put(&repeats, key, count))
        recorder_complain("out of memory, so the log may confuse some communicators");
    unlock_books();
    return name_mix(name_mix(origin, members), count);
}

/* Members */

struct members {
    int count;
    int *world_ranks; /* NULL if they are 0, 1, 2 ... */
    uint64_t hash;
};

static int *world_ranks_of(MPI_Group group, int count)
{
    int *ranks = book_allocate((size_t)count, sizeof *ranks);
    int *world_ranks = ranks ? book_allocate((size_t)count, sizeof *world_ranks) : NULL;
    if (world_ranks) {
        MPI_Group everyone;
        for (int i = 0; i < count; i++)
            ranks[i] = i;
        PMPI_Comm_group(MPI_COMM_WORLD, &everyone);
        PMPI_Group_translate_ranks(group, count, ranks, everyone, world_ranks);
        PMPI_Group_free(&everyone);
    }
    free(ranks);
    return world_ranks;
}

/* False if one is not of this world. The caller frees the ranks in any case. */
static bool find_members(struct members *members, MPI_Comm comm, bool are_remote)
{
    MPI_Group group;
    if ((are_remote ? PMPI_Comm_remote_group : PMPI_Comm_group)(comm, &group) != MPI_SUCCESS)
        return false;
    PMPI_Group_size(group, &members->count);
    int *ranks = members->world_ranks = world_ranks_of(group, members->count);
    PMPI_Group_free(&group);
    if (!ranks)
        return false;
    bool are_same = true;
    for (int i = 0; i < members->count; i++) {
        if (ranks[i] == MPI_UNDEFINED)
            return false;
        are_same = are_same && ranks[i] == i;
        members->hash = name_mix(members->hash, (uint32_t)ranks[i]);
    }
    if (are_same) {
        free(ranks);
        members->world_ranks = NULL;
    }
    return true;
}

/* Making and freeing */

static void free_comm(struct comm *comm)
{
    free(comm->world_ranks);
    free(comm);
}

/* `remote` is NULL unless it is an intercommunicator. */
static void introduce(struct comm *comm, const struct log_comm *parent, int rank,
                      const struct members *local, const struct members *remote)
{
    struct log_comm_facts facts = {.event = remote ? CLOG2_INTER_CREATE : CLOG2_INTRA_CREATE,
                                   .gid = name_gid(&job_gid, comm->name),
                                   .rank = rank};
    if (remote) {
        facts.local_group = name_gid(&job_gid, name_mix(comm->name, local->hash));
        facts.remote_group = name_gid(&job_gid, name_mix(comm->name, remote->hash));
    }
    comm->line = recorder_add_comm(parent ? parent : world.line, &facts);
}

void add_comm(MPI_Comm handle, MPI_Comm model, const struct log_comm *parent, uint64_t origin)
{
    int is_inter;
    int rank;
    if (handle == MPI_COMM_NULL || PMPI_Comm_test_inter(model, &is_inter) != MPI_SUCCESS)
        return;
    PMPI_Comm_rank(model, &rank);
    struct members local = {0};
    struct members remote = {0};
    struct comm *comm = NULL;
    if (find_members(&local, model, false) && (!is_inter || find_members(&remote, model, true)))
        comm = book_allocate(1, sizeof *comm);
    if (comm) {
        struct members *peers = is_inter ? &remote : &local;
        comm->name = next_name(origin, local.hash + remote.hash); /* the same on either side */
        comm->peer_count = peers->count;
        comm->world_ranks = peers->world_ranks;
        peers->world_ranks = NULL;
        introduce(comm, parent, rank, &local, is_inter ? &remote : NULL);
        lock_books();
        if (!book_add(&comms, &comm->entry, HANDLE_KEY(handle)))
            free_comm(comm);
        unlock_books();
    }
    free(local.world_ranks);
    free(remote.world_ranks);
}

void remove_comm(MPI_Comm handle, uint64_t moment)
{
    lock_books();
    struct comm *comm = book_find(&comms, HANDLE_KEY(handle), moment);
    if (comm)
        book_remove(&comms, &comm->entry);
    unlock_books();
    if (comm) {
        recorder_free_comm(comm->line);
        free_comm(comm);
    }
}
