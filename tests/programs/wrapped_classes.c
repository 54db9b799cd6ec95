/* A few calls of each class on two ranks, with a pause that a receive and a new communicator
 * outlast. Rank 0 prints what it read from the window and the file. */
#include <mpi.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know MPI_Test

static int rank, other;

static int through_window(void)
{
    _Alignas(16) int cell = -1; /* MPICH 4.0 rounds the start of a window down */
    MPI_Win window;
    MPI_Win_create(&cell, sizeof cell, sizeof cell, MPI_INFO_NULL, WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(&rank, 1, MPI_INT, other, 0, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    return cell;
}

static int through_file(void)
{
    int value;
    MPI_File file;
    MPI_Request request;
    MPI_File_open(WORLD, "ranks", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, 4L * rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    MPI_File_iread_at_all(file, 4L * other, &value, 1, MPI_INT, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
    return value;
}

static void pause_and_poll(void)
{
    int value;
    int is_done = 0;
    MPI_Comm copy;
    MPI_Request request;
    MPI_Pcontrol(0);
    MPI_Comm_dup(WORLD, &copy);
    MPI_Sendrecv(&rank, 1, MPI_INT, other, 1, &value, 1, MPI_INT, other, 1, copy,
                 MPI_STATUS_IGNORE);
    MPI_Irecv(&value, 1, MPI_INT, other, 2, copy, &request);
    MPI_Pcontrol(1);
    MPI_Iprobe(other, 99, copy, &is_done, MPI_STATUS_IGNORE);
    MPI_Send(&rank, 1, MPI_INT, other, 2, copy);
    MPI_Sendrecv(&rank, 1, MPI_INT, other, 3, &is_done, 1, MPI_INT, other, 3, copy,
                 MPI_STATUS_IGNORE);
    for (is_done = 0; !is_done;)
        MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    other = 1 - rank;
    int put = through_window();
    int read = through_file();
    pause_and_poll();
    if (rank == 0)
        printf("%d %d\n", put, read);
    MPI_Finalize();
    return 0;
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
