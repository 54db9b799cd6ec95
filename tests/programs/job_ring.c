/* job_ring ROUNDS [ACTION]: passes a number round the ranks, and prints what became of it.
 * Half-way it can leave its directory (chdir), sleep (nap), wait for the file `go` (wait), die
 * (kill), use its self communicator in the last rank (self), or start a world of two (spawn). */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int rank, size;

static void pass_round(long *number, long rounds)
{
    for (long i = 0; i < rounds; i++) {
        long received;
        MPI_Sendrecv(number, 1, MPI_LONG, (rank + 1) % size, 7, &received, 1, MPI_LONG,
                     (rank + size - 1) % size, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        *number = received + 1;
    }
}

static void wait_for_go(void)
{
    FILE *mark = fopen("waiting", "w");
    if (mark)
        fclose(mark);
    while (access("go", F_OK) != 0)
        usleep(10000);
}

static void spawn(const char *program)
{
    MPI_Comm children;
    MPI_Comm_spawn(program, (char *[]){(char[]){"1"}, NULL}, 2, MPI_INFO_NULL, 0, MPI_COMM_WORLD,
                   &children, MPI_ERRCODES_IGNORE);
    MPI_Comm_disconnect(&children);
}

static void act(const char *program, const char *action)
{
    if (strcmp(action, "chdir") == 0 && chdir("elsewhere") != 0)
        MPI_Abort(MPI_COMM_WORLD, 1);
    if (strcmp(action, "wait") == 0)
        wait_for_go();
    if (strcmp(action, "nap") == 0)
        usleep(200000);
    if (strcmp(action, "self") == 0 && rank == size - 1)
        MPI_Barrier(MPI_COMM_SELF);
    if (strcmp(action, "spawn") == 0)
        spawn(program);
    if (strcmp(action, "kill") == 0) {
        MPI_Barrier(MPI_COMM_WORLD);
        raise(SIGKILL);
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm parent;
    MPI_Comm_get_parent(&parent);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    long rounds = strtol(argv[1], NULL, 10);
    long number = 0;
    pass_round(&number, rounds / 2);
    act(argv[0], argc > 2 ? argv[2] : "");
    pass_round(&number, rounds - rounds / 2);
    if (parent != MPI_COMM_NULL)
        MPI_Comm_disconnect(&parent);
    else if (rank == 0)
        printf("result %ld\n", number);
    return MPI_Finalize();
}
