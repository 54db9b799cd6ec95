/* The first rank on each clock leads those that share it. The leaders learn the job's time from
 * each other along a binomial tree, and hand on one result, so that a clock is never at odds with
 * itself. */
#include "trace/record/job/clocks.h"

#include <limits.h>
#include <math.h>

#include "common/bounds.h"
#include "common/clock.h"
#include "trace/record/job/boot.h"
#include "trace/record/job/mpi/world.h"
#include "trace/record/job/team.h"

enum { FEWEST_TRIPS = 8, ENOUGH_TRIPS = 400 };
#define TIME_FOR_TRIPS 0.02

static struct {
    MPI_Comm sharers; /* MPI_COMM_NULL if the whole job has one clock */
    MPI_Comm leaders; /* MPI_COMM_NULL in the others */
    double shift;     /* of this process's clock from the boot's */
    double epoch;     /* on the boot's clock */
    int fewest_trips;
    bool measures;
} clocks;

static double boot_time(void)
{
    return clock_seconds() - clocks.shift;
}

static double own_time(void)
{
    return boot_time() - clocks.epoch;
}

/* Round trips */

static void send_time(double time, int peer)
{
    PMPI_Send(&time, 1, MPI_DOUBLE, peer, TAG_PING, clocks.leaders);
}

static double receive_time(int peer)
{
    double time = NAN;
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Irecv(&time, 1, MPI_DOUBLE, peer, TAG_PING, clocks.leaders, &request);
    team_wait(&request);
    return time;
}

/* The parent read its clock within the trip, so the shortest leaves the least doubt. */
static struct drift_point ask(int parent)
{
    receive_time(parent); /* it has time for us */
    double start = own_time();
    double end = start;
    double shortest = INFINITY;
    struct drift_point point = {start, 0};
    for (int trips = 0;
         trips < clocks.fewest_trips || (trips < ENOUGH_TRIPS && end - start < TIME_FOR_TRIPS);
         trips++) {
        double sent = own_time();
        send_time(0, parent);
        double answer = receive_time(parent);
        end = own_time();
        if (end - sent < shortest && !isnan(answer)) {
            shortest = end - sent;
            point = (struct drift_point){(sent + end) / 2, answer - (sent + end) / 2};
        }
    }
    send_time(NAN, parent);
    return point;
}

static void answer(int child, double offset)
{
    do
        send_time(own_time() + offset, child);
    while (!isnan(receive_time(child)));
}

static struct drift_point measure_among_leaders(void)
{
    int rank;
    int size;
    PMPI_Comm_rank(clocks.leaders, &rank);
    PMPI_Comm_size(clocks.leaders, &size);
    struct drift_point point = {own_time(), 0};
    for (int64_t step = 1; step < size; step *= 2) {
        if (rank >= step && rank < 2 * step)
            point = ask(rank - (int)step);
        else if (rank < step && rank + step < size)
            answer(rank + (int)step, point.offset);
    }
    return point;
}

static void tell_sharers(void *bytes, size_t size)
{
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Ibcast(bytes, (int)size, MPI_BYTE, 0, clocks.sharers, &request);
    team_wait(&request);
}

/* Starting */

/* A color has 31 bits, too few to tell thousands of nodes apart, so it takes two. */
static void find_sharers(uint64_t id)
{
    clocks.sharers = clocks.leaders = MPI_COMM_NULL;
    uint64_t first_id = id;
    team_broadcast(0, &first_id, sizeof first_id);
    MPI_Comm alike;
    if (team_sum(id != first_id) == 0 ||
        PMPI_Comm_split(team_world(), (int)(id & INT_MAX), 0, &alike) != MPI_SUCCESS)
        return;
    int rank = 0;
    PMPI_Comm_split(alike, (int)(id >> 32 & INT_MAX), 0, &clocks.sharers);
    PMPI_Comm_free(&alike);
    PMPI_Comm_rank(clocks.sharers, &rank);
    PMPI_Comm_split(team_world(), rank == 0 ? 0 : MPI_UNDEFINED, 0, &clocks.leaders);
}

/* Trusts the nodes' time of day. The job starts at the earliest, so that no time is negative. */
static struct drift_point compare_times_of_day(void)
{
    struct timespec day;
    clock_gettime(CLOCK_REALTIME, &day);
    double now = own_time();
    int64_t own = day.tv_sec * INT64_C(1000000000) + day.tv_nsec;
    int64_t earliest = own;
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Iallreduce(&own, &earliest, 1, MPI_INT64_T, MPI_MIN, clocks.leaders, &request);
    team_wait(&request);
    return (struct drift_point){now, 1e-9 * (double)(own - earliest) - now};
}

double clocks_start(const struct record_settings *settings, struct drift *drift)
{
    struct boot_clock boot = boot_clock();
    find_sharers(boot.id);
    clocks.shift = boot.shift;
    clocks.epoch = boot_time();
    clocks.fewest_trips = max_int(settings->sync_frequency, FEWEST_TRIPS);
    clocks.measures = clocks.sharers != MPI_COMM_NULL && settings->clocks_sync != CHOICE_NO;
    struct drift_point point = {0, 0};
    if (clocks.leaders != MPI_COMM_NULL)
        point = clocks.measures ? measure_among_leaders() : compare_times_of_day();
    struct {
        double epoch, measured_at;
    } start = {clocks.epoch - point.offset, point.time + point.offset};
    if (clocks.sharers != MPI_COMM_NULL)
        tell_sharers(&start, sizeof start);
    else
        team_broadcast(0, &start, sizeof start);
    clocks.epoch = start.epoch;
    drift_add(drift, (struct drift_point){start.measured_at, 0});
    return clocks.epoch + clocks.shift;
}

void clocks_measure(struct drift *drift)
{
    if (!clocks.measures)
        return;
    struct drift_point point = {0, 0};
    if (clocks.leaders != MPI_COMM_NULL)
        point = measure_among_leaders();
    tell_sharers(&point, sizeof point);
    drift_add(drift, point);
    team_sum(0); /* whoever went on would take the cores from those who still measure */
}

void clocks_end(void)
{
    if (clocks.sharers != MPI_COMM_NULL)
        PMPI_Comm_free(&clocks.sharers);
    if (clocks.leaders != MPI_COMM_NULL)
        PMPI_Comm_free(&clocks.leaders);
}
