/* mishaps MISHAP: two ranks exchange ten messages each way, note their process IDs in
 * RANK.pid, and then never finish.
 *
 *     deadlock    each receives from the other
 *     poll        rank 0 tests for ever for a message from rank 1, which receives
 *     barrier     rank 0 enters a barrier, and rank 1 sleeps
 *     halo        each waits for three receives, and only the last lacks its message
 *     mixed       the same, with the first two on another communicator
 *     leave       both exit without MPI_Finalize
 *     abort       rank 1 receives, and rank 0 aborts once there is a file "go"
 *     crash       the same with a segmentation fault
 *     none        they go on exchanging until there is a file "go", and do finish */
#include <mpi.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 10, USUAL_TAG = 1, LOST_TAG = 7 };

static int rank;

/* Both ranks get rank 0's word. */
static int exchange(int word)
{
    if (rank == 0)
        MPI_Send(&word, 1, MPI_INT, 1, USUAL_TAG, MPI_COMM_WORLD);
    MPI_Recv(&word, 1, MPI_INT, 1 - rank, USUAL_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank == 1)
        MPI_Send(&word, 1, MPI_INT, 0, USUAL_TAG, MPI_COMM_WORLD);
    return word;
}

static void note_process(void)
{
    FILE *file = fopen(rank == 0 ? "0.pid" : "1.pid", "w");
    if (file) {
        fprintf(file, "%ld\n", (long)getpid());
        fclose(file);
    }
}

static bool may_go(void)
{
    usleep(200);
    return access("go", F_OK) == 0;
}

static void receive_in_vain(void)
{
    MPI_Recv(NULL, 0, MPI_INT, 1 - rank, LOST_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void poll_in_vain(void)
{
    static MPI_Request request;
    MPI_Irecv(NULL, 0, MPI_INT, 1, LOST_TAG, MPI_COMM_WORLD, &request);
    for (int is_done = 0; !is_done;)
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
}

static void wait_in_vain(bool is_mixed)
{
    MPI_Comm comm = MPI_COMM_WORLD;
    if (is_mixed)
        MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &comm);
    MPI_Request requests[3];
    MPI_Status statuses[3];
    for (int peer = 0; peer < 2; peer++)
        MPI_Irecv(NULL, 0, MPI_INT, peer, USUAL_TAG, comm, &requests[peer]);
    MPI_Irecv(NULL, 0, MPI_INT, 1 - rank, LOST_TAG, MPI_COMM_WORLD, &requests[2]);
    for (int peer = 0; peer < 2; peer++)
        MPI_Send(NULL, 0, MPI_INT, peer, USUAL_TAG, comm);
    MPI_Waitall(3, requests, statuses);
}

static void die(const char *mishap)
{
    while (!may_go())
        continue;
    if (strcmp(mishap, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, 3);
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const char *mishap = argv[1];
    for (int i = 0; i < ROUNDS; i++)
        exchange(0);
    note_process();
    if (strcmp(mishap, "leave") == 0)
        return 0;
    if (strcmp(mishap, "none") == 0)
        while (!exchange(rank == 0 && may_go()))
            continue;
    else if (strcmp(mishap, "barrier") == 0)
        rank == 0 ? MPI_Barrier(MPI_COMM_WORLD) : pause();
    else if (strcmp(mishap, "halo") == 0 || strcmp(mishap, "mixed") == 0)
        wait_in_vain(strcmp(mishap, "mixed") == 0);
    else if (rank == 1 || strcmp(mishap, "deadlock") == 0)
        receive_in_vain();
    else if (strcmp(mishap, "poll") == 0)
        poll_in_vain();
    else
        die(mishap);
    MPI_Finalize();
    return 0;
}
