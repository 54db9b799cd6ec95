/* A 1-D halo exchange with one slow rank.   usage: halo [STEPS [WORK_US]]
 *
 * Rank 1 computes three times as long as the others, so its neighbours wait in MPI_Waitall.
 * Per step and rank: 2 MPI_Irecv, 2 MPI_Isend (512 bytes, tags 1 and 2), 1 MPI_Waitall.
 * Every tenth step ends with an MPI_Allreduce on a communicator of the ranks of equal parity.
 */
#include <mpi.h>
#include <stdlib.h>
#include <time.h>

enum { HALO = 64, SLOW_RANK = 1 };

static void compute(long microseconds)
{
    struct timespec pause = {microseconds / 1000000, microseconds % 1000000 * 1000};
    if (microseconds > 0)
        nanosleep(&pause, NULL);
}

int main(int argc, char **argv)
{
    int rank;
    int size;
    MPI_Comm parity;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &parity);

    long steps = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
    long work = argc > 2 ? strtol(argv[2], NULL, 10) : 1000;
    int left = (rank + size - 1) % size;
    int right = (rank + 1) % size;
    double out[HALO] = {0};
    double from_left[HALO];
    double from_right[HALO];
    double residual = 1;
    double total;

    for (long step = 1; step <= steps; step++) {
        MPI_Request requests[4];
        MPI_Status statuses[4];
        compute(rank == SLOW_RANK ? 3 * work : work);
        MPI_Irecv(from_left, HALO, MPI_DOUBLE, left, 1, MPI_COMM_WORLD, &requests[0]);
        MPI_Irecv(from_right, HALO, MPI_DOUBLE, right, 2, MPI_COMM_WORLD, &requests[1]);
        MPI_Isend(out, HALO, MPI_DOUBLE, right, 1, MPI_COMM_WORLD, &requests[2]);
        MPI_Isend(out, HALO, MPI_DOUBLE, left, 2, MPI_COMM_WORLD, &requests[3]);
        MPI_Waitall(4, requests, statuses);
        if (step % 10 == 0)
            MPI_Allreduce(&residual, &total, 1, MPI_DOUBLE, MPI_SUM, parity);
    }
    MPI_Comm_free(&parity);
    MPI_Finalize();
    return 0;
}
