/* Busy polling, the usual cause of oversized logs.   usage: poll [POLLS]   (2 ranks)
 *
 * Rank 0 calls MPI_Test POLLS times on a receive that cannot complete yet, then asks
 * rank 1 for the message and waits for it. Two messages in all.
 */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int rank;
    int go = 0;
    int answer = 0;
    int done;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    long polls = argc > 1 ? strtol(argv[1], NULL, 10) : 100000;

    if (rank == 0) {
        MPI_Request request;
        MPI_Irecv(&answer, 1, MPI_INT, 1, 8, MPI_COMM_WORLD, &request);
        for (long i = 0; i < polls; i++)
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        MPI_Send(&go, 1, MPI_INT, 1, 7, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else if (rank == 1) {
        MPI_Recv(&go, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Send(&answer, 1, MPI_INT, 0, 8, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}
