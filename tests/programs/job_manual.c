/* job_manual PREFIX STATES [wait]: logs by hand, with MPI or without. The last rank alone takes
 * more IDs and never describes them, and rank 0 describes the first state only at the end. */
#ifndef CLOG_NOMPI
#include <mpi.h>
#endif
#include <mpe_log.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void use_undescribed_ids(void)
{
    int start;
    int end;
    int solo;
    for (int i = 0; i < 150; i++) {
        MPE_Log_get_state_eventIDs(&start, &end);
        MPE_Log_get_solo_eventID(&solo);
    }
    MPE_Log_bare_event(start);
    MPE_Log_bare_event(solo);
    MPE_Log_bare_event(end);
    MPE_Log_bare_event(777777);
}

int main(int argc, char **argv)
{
    int rank = 0;
    int size = 1;
#ifndef CLOG_NOMPI
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
#endif
    MPE_Init_log();
    int start;
    int end;
    MPE_Log_get_state_eventIDs(&start, &end);
    for (long i = strtol(argv[2], NULL, 10); i > 0; i--) {
        MPE_Log_bare_event(start);
        MPE_Log_bare_event(end);
    }
    for (int i = 0; i < 100; i++)
        MPE_Log_sync_clocks();
    if (rank == size - 1)
        use_undescribed_ids();
    if (rank == 0)
        MPE_Describe_state(start, end, "work", "red");
    while (argc > 3 && access("go", F_OK) != 0)
        usleep(10000);
    int result = MPE_Finish_log(argv[1]);
    if (rank == 0)
        printf("%d %s\n", result, MPE_Log_merged_logfilename());
#ifndef CLOG_NOMPI
    MPI_Finalize();
#endif
    return 0;
}
