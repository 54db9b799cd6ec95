// Rank 1's error handler throws out of a send, a poll and a receive, and the program goes on.
#include <cstdio>
#include <mpi.h>

namespace
{

struct failure {
};

void throw_failure(MPI_Comm * /*comm*/, int * /*code*/, ...)
{
    throw failure{};
}

template <typename Call> int count_failure(Call call)
{
    try {
        call();
    } catch (const failure &) {
        return 1;
    }
    return 0;
}

} // namespace

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(throw_failure, &handler);
    MPI_Comm_set_errhandler(world, handler);
    int rank;
    int values[2] = {0, 0};
    MPI_Comm_rank(world, &rank);
    if (rank == 0) {
        MPI_Send(values, 2, MPI_INT, 1, 0, world);
        MPI_Send(values, 1, MPI_INT, 1, 0, world);
    } else {
        int caught = count_failure([&] { MPI_Send(values, 1, MPI_INT, 99, 0, world); });
        caught += count_failure([&] { MPI_Iprobe(99, 0, world, values, MPI_STATUS_IGNORE); });
        caught +=
            count_failure([&] { MPI_Recv(values, 1, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE); });
        MPI_Recv(values, 1, MPI_INT, 0, 0, world, MPI_STATUS_IGNORE);
        std::printf("caught %d\n", caught);
    }
    MPI_Barrier(world);
    MPI_Finalize();
}
