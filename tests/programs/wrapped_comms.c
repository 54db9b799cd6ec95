/* Makes communicators of every kind on three ranks, and sends one message in each: from its rank 0
 * to its last rank, or to the last of the other group. Each has a tag of its own. */
#include <mpi.h>
#include <stddef.h>

#define WORLD MPI_COMM_WORLD

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Comm_idup

static int world_rank;

static void pass(MPI_Comm comm, int tag)
{
    int rank;
    int size;
    int is_inter;
    int peer_count;
    MPI_Comm_rank(comm, &rank);
    MPI_Comm_size(comm, &size);
    MPI_Comm_test_inter(comm, &is_inter);
    (is_inter ? MPI_Comm_remote_size : MPI_Comm_size)(comm, &peer_count);
    MPI_Sendrecv(NULL, 0, MPI_BYTE, rank == 0 ? peer_count - 1 : MPI_PROC_NULL, tag, NULL, 0,
                 MPI_BYTE, rank == size - 1 ? MPI_ANY_SOURCE : MPI_PROC_NULL, tag, comm,
                 MPI_STATUS_IGNORE);
}

static void use(MPI_Comm *comm, int tag)
{
    if (*comm == MPI_COMM_NULL)
        return;
    pass(*comm, tag);
    MPI_Comm_free(comm);
}

static void duplicates(void)
{
    MPI_Comm comms[2];
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Comm_dup(WORLD, comms);
    use(comms, 1);
    for (int i = 0; i < 2; i++)
        MPI_Comm_idup(WORLD, &comms[i], &requests[i]);
    MPI_Waitall(2, requests, statuses);

    /* Were the two taken for one, these would pair the wrong way round. */
    char bytes[2] = {0};
    for (int i = 0; i < 2 && world_rank == 0; i++)
        MPI_Isend(bytes, 1 + i, MPI_BYTE, 1, 2, comms[i], &requests[i]);
    for (int i = 1; i >= 0 && world_rank == 1; i--)
        MPI_Recv(bytes, 2, MPI_BYTE, 0, 2, comms[i], MPI_STATUS_IGNORE);
    MPI_Waitall(2, requests, statuses);
    for (int i = 0; i < 2; i++)
        MPI_Comm_free(&comms[i]);
}

static void subsets(void)
{
    MPI_Comm comm;
    MPI_Group world;
    MPI_Group pair;
    MPI_Comm_split(WORLD, world_rank % 2, -world_rank, &comm);
    use(&comm, 3);
    MPI_Comm_group(WORLD, &world);
    MPI_Group_incl(world, 2, (int[]){2, 1}, &pair);
    if (world_rank > 0) {
        MPI_Comm_create_group(WORLD, pair, 7, &comm);
        use(&comm, 4);
    }
    MPI_Comm_create(WORLD, pair, &comm);
    use(&comm, 5);
    MPI_Group_free(&pair);
    MPI_Group_free(&world);
}

static void topologies(void)
{
    MPI_Comm comm;
    MPI_Comm row;
    int neighbors[2];
    MPI_Request request;
    MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){1}, 0, &comm);
    MPI_Ineighbor_allgather(&world_rank, 1, MPI_INT, neighbors, 1, MPI_INT, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Cart_sub(comm, (int[]){1}, &row);
    use(&comm, 6);
    use(&row, 7);
    MPI_Graph_create(WORLD, 2, (int[]){1, 2}, (int[]){1, 0}, 0, &comm);
    use(&comm, 8);
}

static void bridges(void)
{
    MPI_Comm half;
    MPI_Comm bridge;
    MPI_Comm made;
    MPI_Comm_split(WORLD, world_rank % 2, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, 1 - world_rank % 2, 5, &bridge);
    MPI_Comm_dup(bridge, &made);
    use(&made, 9);
    MPI_Intercomm_merge(bridge, world_rank % 2, &made);
    use(&made, 10);
    MPI_Barrier(bridge);
    use(&bridge, 11);
    MPI_Comm_free(&half);
}

/* As libraries keep a private communicator, and say goodbye in it. */
static int close_inner(MPI_Comm comm, int key, void *inner, void *tag)
{
    (void)comm, (void)key;
    use(inner, *(int *)tag);
    return MPI_SUCCESS;
}

static void attach_inner(MPI_Comm outer, MPI_Comm *inner, int *tag)
{
    int key;
    MPI_Comm_dup(WORLD, inner);
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, close_inner, &key, tag);
    MPI_Comm_set_attr(outer, key, inner);
}

int main(int argc, char **argv)
{
    MPI_Comm outer;
    MPI_Comm inner[2];
    int tags[] = {12, 13};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &world_rank);
    duplicates();
    subsets();
    topologies();
    bridges();
    MPI_Comm_dup(WORLD, &outer);
    attach_inner(outer, &inner[0], &tags[0]);
    MPI_Comm_free(&outer);
    attach_inner(MPI_COMM_SELF, &inner[1], &tags[1]);
    MPI_Finalize();
    return 0;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
