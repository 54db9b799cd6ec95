// Two ranks swap three integers in a duplicate of the world, as the Fortran programs here do.
#include <mpi.h>

#include <iostream>
#include <vector>

int main(int argc, char **argv)
{
    int rank;
    MPI_Comm comm;
    MPI_Request request;
    MPI_Status status;
    MPI_Init(&argc, &argv);
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Comm_rank(comm, &rank);
    std::vector<int> out(3, 10 + rank), in(5);
    MPI_Irecv(in.data(), 5, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, comm, &request);
    MPI_Send(out.data(), 3, MPI_INT, 1 - rank, 7, comm);
    MPI_Wait(&request, &status);
    MPI_Irecv(in.data(), 5, MPI_INT, 1 - rank, 8, comm, &request);
    MPI_Send(out.data(), 1, MPI_INT, 1 - rank, 8, comm);
    MPI_Status last;
    MPI_Waitall(1, &request, &last);
    MPI_Barrier(comm);
    if (rank == 0)
        std::cout << in[0] << ' ' << status.MPI_TAG << '\n';
    MPI_Finalize();
}
