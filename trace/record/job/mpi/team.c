#include "trace/record/job/team.h"

#include <sched.h>

#include "common/clock.h"
#include "trace/record/job/mpi/world.h"

/* In seconds. An answer from a rank that has a core comes within the first. */
#define TIME_TO_SPIN 10e-6
#define TIME_TO_YIELD 300e-6

enum { NAP_NANOSECONDS = 50000 };

static struct {
    MPI_Comm world;
    int rank, size;
    bool was_spawned;
} team;

int team_wait(MPI_Request *request)
{
    MPI_Status status;
    double start = clock_seconds();
    for (int is_done = 0; PMPI_Test(request, &is_done, &status) == MPI_SUCCESS;) {
        if (is_done) {
            int size = 0;
            PMPI_Get_count(&status, MPI_BYTE, &size);
            return size;
        }
        double waited = clock_seconds() - start;
        if (waited > TIME_TO_YIELD)
            nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
        else if (waited > TIME_TO_SPIN)
            sched_yield();
    }
    return 0;
}

bool team_start(struct error *err)
{
    MPI_Comm parent;
    MPI_Request request;
    PMPI_Comm_rank(MPI_COMM_WORLD, &team.rank);
    PMPI_Comm_size(MPI_COMM_WORLD, &team.size);
    PMPI_Comm_get_parent(&parent);
    team.was_spawned = parent != MPI_COMM_NULL;
    team.world = MPI_COMM_NULL;
    if (PMPI_Comm_idup(MPI_COMM_WORLD, &team.world, &request) == MPI_SUCCESS)
        team_wait(&request);
    if (team.world == MPI_COMM_NULL)
        return error_set(err, "MPI has no communicator to spare");
    PMPI_Comm_set_errhandler(team.world, MPI_ERRORS_RETURN);
    return true;
}

void team_end(void)
{
    PMPI_Comm_free(&team.world);
}

MPI_Comm team_world(void)
{
    return team.world;
}

int team_rank(void)
{
    return team.rank;
}

int team_size(void)
{
    return team.size;
}

bool team_was_spawned(void)
{
    return team.was_spawned;
}

void team_broadcast(int root, void *bytes, size_t size)
{
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Ibcast(bytes, (int)size, MPI_BYTE, root, team.world, &request);
    team_wait(&request);
}

void team_gather(const void *own, size_t size, void *all)
{
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Igather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, 0, team.world, &request);
    team_wait(&request);
}

static int reduce(int value, MPI_Op operation)
{
    int result = value;
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Iallreduce(&value, &result, 1, MPI_INT, operation, team.world, &request);
    team_wait(&request);
    return result;
}

int team_least(int value)
{
    return reduce(value, MPI_MIN);
}

int team_sum(int value)
{
    return reduce(value, MPI_SUM);
}
