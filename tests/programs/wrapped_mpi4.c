/* What MPI 4 added, on two ranks. A message has as many bytes as its tag says. */
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know these calls

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
#if MPI_VERSION >= 4
    int rank;
    int sum;
    char out[16] = {0};
    char in[16];
    MPI_Request request;
    MPI_Comm_rank(WORLD, &rank);
    int other = 1 - rank;

    MPI_Sendrecv_c(out, 1, MPI_BYTE, other, 1, in, 16, MPI_BYTE, other, 1, WORLD,
                   MPI_STATUS_IGNORE);
    MPI_Isendrecv(out, 2, MPI_BYTE, other, 2, in, 2, MPI_BYTE, other, 2, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Isendrecv_replace(in, 3, MPI_BYTE, other, 3, other, 3, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    if (rank == 0)
        MPI_Psend_init(out, 2, 2, MPI_BYTE, 1, 4, WORLD, MPI_INFO_NULL, &request);
    else
        MPI_Precv_init(in, 2, 2, MPI_BYTE, 0, 4, WORLD, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    if (rank == 0)
        MPI_Pready_range(0, 1, request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);

    MPI_Allreduce_init_c(&rank, &sum, 1, MPI_INT, MPI_SUM, WORLD, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
    if (rank == 0)
        printf("sum %d\n", sum);
#endif
    MPI_Finalize();
    return 0;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
