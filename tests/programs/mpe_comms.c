/* Logs in communicators of its own, whose ranks are not the world's. Needs 3 ranks. */
#include <stdio.h>

#include "mpe_log.h"

static void log_arrow(MPI_Comm comm, int sender, int receiver, int tag, int role)
{
    if (role == 's')
        MPE_Log_comm_send(comm, receiver, tag, 8);
    MPI_Barrier(MPI_COMM_WORLD);
    if (role == 'r')
        MPE_Log_comm_receive(comm, sender, tag, 8);
}

int main(int argc, char **argv)
{
    int rank;
    int start;
    int end;
    MPI_Comm reversed;
    MPI_Comm side;
    MPI_Comm bridge;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPE_Init_log();
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    MPI_Comm_split(MPI_COMM_WORLD, rank == 0, rank, &side);
    MPI_Intercomm_create(side, 0, MPI_COMM_WORLD, rank == 0 ? 1 : 0, 0, &bridge);

    MPE_Log_get_state_eventIDs(&start, &end);
    MPE_Describe_comm_state(reversed, start, end, "inside", "red", NULL);
    MPE_Log_comm_event(reversed, start, NULL);
    MPI_Barrier(reversed);
    MPE_Log_comm_event(reversed, end, NULL);

    log_arrow(reversed, 0, 1, 21, "-rs"[rank]);
    log_arrow(side, 0, 1, 12, "-sr"[rank]);
    log_arrow(bridge, 0, 1, 2, "s-r"[rank]);
    if (rank == 0)
        printf("%d\n", MPE_Log_comm_event(MPI_COMM_NULL, start, NULL));

    MPI_Comm_free(&bridge);
    MPI_Comm_free(&side);
    MPI_Comm_free(&reversed);
    MPE_Finish_log("comms");
    return MPI_Finalize();
}
