/* Logs its own states, events and messages, in the ways that programs for MPE do. Needs 2 ranks. */
#include <stdio.h>

#include "mpe.h"

static int rank;

static void log_state(int start, int end, const char *info)
{
    MPE_Log_event(start, 0, NULL);
    MPI_Barrier(MPI_COMM_WORLD);
    MPE_Log_event(end, 0, info);
}

static void log_steps(void)
{
    int start;
    int end;
    MPE_Log_get_state_eventIDs(&start, &end);
    if (rank == 0)
        MPE_Describe_info_state(start, end, "step", "red", "step %d of %s");
    for (int step = 0; step < 3; step++) {
        MPE_LOG_BYTES info;
        int position = 0;
        MPE_Log_pack(info, &position, 'd', 1, &step);
        MPE_Log_pack(info, &position, 's', 5, "three");
        log_state(start, end, info);
    }
    MPE_Stop_log();
    log_state(start, end, NULL);
    MPE_Start_log();
}

static void log_described_late(void)
{
    int start;
    int end;
    int mark;
    MPE_Log_get_state_eventIDs(&start, &end);
    MPE_Log_get_solo_eventID(&mark);
    MPE_Log_bare_event(mark);
    log_state(start, end, NULL);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) {
        MPE_Describe_state(start, end, "late", "green");
        MPE_Describe_event(mark, "mark", "yellow");
    }
}

/* The first pair is in the range of the MPI calls, and the last straddles two of MPE's pairs. */
static void log_irregular_ids(void)
{
    int single = MPE_Log_get_event_number();
    int start = MPE_Log_get_event_number();
    int end = MPE_Log_get_event_number();
    log_state(1, 2, "text");
    log_state(7001, 7002, "");
    log_state(start, end, NULL);
    MPE_Log_bare_event(single);
    if (rank == 0) {
        MPE_Describe_state(1, 2, "low", "blue:vlines3");
        MPE_Describe_state(7001, 7002, "high", "orange");
        MPE_Describe_state(start, end, "odd", "gray");
        MPE_Describe_event(single, "single", "white");
    }
}

static void log_message(void)
{
    if (rank == 0)
        MPE_Log_send(1, 42, 1000);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1)
        MPE_Log_receive(0, 42, 1000);
    MPE_Log_send(MPI_PROC_NULL, 43, 1);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int started = MPE_Init_log();
    log_steps();
    MPE_Log_sync_clocks();
    log_described_late();
    log_irregular_ids();
    log_message();
    int finished = MPE_Finish_log("own log");
    if (rank == 0)
        printf("%d %d %s\n", started, finished, MPE_Log_merged_logfilename());
    return MPI_Finalize();
}
