/* Calls MPE_Init_log before MPI_Init, and MPE_Finish_log after MPI_Finalize. */
#include <stdio.h>

#include "mpe.h"

int main(void)
{
    int started = MPE_Init_log();
    MPE_Describe_state(600, 601, "work", "red");
    MPE_Log_bare_event(600);
    MPI_Barrier(MPI_COMM_WORLD);
    MPE_Log_bare_event(601);
    MPI_Finalize();
    printf("%d %d\n", started, MPE_Finish_log("order"));
    return 0;
}
