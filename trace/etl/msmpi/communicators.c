/* Events carry only handles, which are local. But the n-th creating call on a parent is the same
 * call on all its members, so each child follows from their arguments. */
#include "trace/etl/msmpi/communicators.h"

#include <stdlib.h>

#include "trace/etl/msmpi/processes.h"

/* A member of the parent, during one creating call. */
struct candidate {
    int32_t color, key, parent_rank;
    int32_t world_rank, local;
};

struct rebuilding {
    struct msmpi_job *job;
    struct surveyed_process *const *processes;
    /* From a world rank, a communicator's local number or job-wide ID, and n */
    struct key_table children, locals;
};

static struct key key_of(int32_t world_rank, int32_t communicator, uint32_t turn)
{
    return (struct key){.a = key_pair(world_rank, communicator), .c = turn};
}

static void add_communicator(struct rebuilding *r, const struct candidate *members, int32_t size)
{
    struct msmpi_job *job = r->job;
    int32_t id = (int32_t)job->communicator_count;
    struct msmpi_communicator made = {must_allocate((size_t)size, sizeof(int32_t)), size, 0};
    if (id > 0)
        made.first_place = job->communicators[id - 1].first_place + job->communicators[id - 1].size;
    for (int32_t rank = 0; rank < size; rank++) {
        const struct candidate *member = &members[rank];
        made.members[rank] = member->world_rank;
        r->processes[member->world_rank]->endpoints[member->local] = (struct endpoint){id, rank};
        key_table_must_put(&r->locals, key_of(member->world_rank, id, 0), (uint32_t)member->local);
    }
    must_append(job->communicators, job->communicator_count, job->communicator_room) = made;
}

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left;
    const struct candidate *b = right;
    if (a->color != b->color)
        return a->color < b->color ? -1 : 1;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->parent_rank - b->parent_rank;
}

/* The arguments of MPI_Comm_create and MPI_Cart_sub are cut, so the keys are the ranks that the
 * members were seen to have. The k-th member with a rank is in the k-th subgrid. */
static bool color_by_rank(struct candidate *candidates, int32_t count, bool may_be_several)
{
    int32_t *seen = must_allocate((size_t)count + 1, sizeof *seen);
    bool fits = true;
    for (int32_t i = 0; fits && i < count; i++) {
        fits = candidates[i].key >= 0 && candidates[i].key < count;
        if (fits)
            candidates[i].color = seen[candidates[i].key]++;
    }
    fits = fits && (may_be_several || seen[0] == 1);
    for (int32_t rank = 0; fits && rank < count; rank++)
        fits = seen[0] > 0 && seen[rank] == (rank < count / seen[0] ? seen[0] : 0);
    free(seen);
    return fits;
}

static void add_children(struct rebuilding *r, struct candidate *candidates, int32_t count,
                         int32_t role)
{
    if ((role == ROLE_COMM_SUBSET || role == ROLE_COMM_SUBGRID) &&
        !color_by_rank(candidates, count, role == ROLE_COMM_SUBGRID))
        return;
    qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);
    for (int32_t first = 0, end = 1; first < count; end++)
        if (end == count || candidates[end].color != candidates[first].color) {
            add_communicator(r, &candidates[first], end - first);
            first = end;
        }
}

/* False if some member of the parent lacks that call, or made another. */
static bool replay_call(struct rebuilding *r, int32_t id, uint32_t turn,
                        struct candidate *candidates)
{
    struct msmpi_communicator parent = r->job->communicators[id];
    int32_t count = 0;
    int32_t role = ROLE_NONE;
    for (int32_t rank = 0; rank < parent.size; rank++) {
        int32_t world_rank = parent.members[rank];
        int32_t local = (int32_t)key_table_find(&r->locals, key_of(world_rank, id, 0));
        uint32_t place = key_table_find(&r->children, key_of(world_rank, local, turn));
        if (place == KEY_ABSENT)
            return false;
        const struct creation *made = &r->processes[world_rank]->creations[place];
        if (rank > 0 && made->role != role)
            return false;
        role = made->role;
        struct candidate candidate = {made->color, made->key, rank, world_rank,
                                      LOCAL_FIRST_CREATED + (int32_t)place};
        if (role == ROLE_COMM_BY_NODE) /* its lowest rank, which no order of the nodes changes */
            candidate.color = r->job->nodes[r->job->node_of_rank[world_rank]].ranks[0];
        if (role == ROLE_COMM_SUBSET || role == ROLE_COMM_SUBGRID)
            candidate.key = made->own_rank;
        if (made->is_member)
            candidates[count++] = candidate;
    }
    add_children(r, candidates, count, role);
    return true;
}

static void index_creations(struct rebuilding *r, int32_t world_rank)
{
    struct surveyed_process *process = r->processes[world_rank];
    size_t local_count = LOCAL_FIRST_CREATED + process->creation_count;
    process->endpoints = must_allocate(local_count, sizeof *process->endpoints);
    for (size_t i = 0; i < local_count; i++)
        process->endpoints[i] = (struct endpoint){UNKNOWN, UNKNOWN};
    uint32_t *turns = must_allocate(local_count, sizeof *turns);
    for (uint32_t i = 0; i < process->creation_count; i++) {
        int32_t parent = process->creations[i].parent;
        if (parent >= 0 && (size_t)parent < local_count)
            key_table_must_put(&r->children, key_of(world_rank, parent, turns[parent]++), i);
    }
    free(turns);
}

void rebuild_communicators(struct msmpi_job *job, struct surveyed_process *const *processes)
{
    struct rebuilding r = {job, .processes = processes};
    struct candidate *candidates = must_allocate((size_t)job->world_size, sizeof *candidates);
    for (int32_t rank = 0; rank < job->world_size; rank++) {
        index_creations(&r, rank);
        candidates[rank] = (struct candidate){.world_rank = rank, .local = LOCAL_WORLD};
    }
    add_communicator(&r, candidates, job->world_size);
    for (int32_t rank = 0; rank < job->world_size; rank++)
        if (processes[rank]->uses_self)
            add_communicator(&r, &(struct candidate){.world_rank = rank, .local = LOCAL_SELF}, 1);
    for (size_t id = 0; id < job->communicator_count; id++)
        for (uint32_t turn = 0; replay_call(&r, (int32_t)id, turn, candidates); turn++)
            continue;
    free(candidates);
    key_table_free(&r.children);
    key_table_free(&r.locals);
}
