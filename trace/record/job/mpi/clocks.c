/* The first rank on each clock leads those that share it. The leaders learn the job's time from
 * each other along a binomial tree, and hand on one result, so that a clock is never at odds with
 * itself. */
#include "trace/record/job/clocks.h"

#include <limits.h>
#include <math.h>
#include <sched.h>

#include "common/bounds.h"
#include "common/clock.h"
#include "trace/record/job/boot.h"
#include "trace/record/job/mpi/world.h"
#include "trace/record/job/team.h"

enum { TRIPS_A_BURST = 8, MOST_BURSTS = 64 };

/* In seconds. */
#define TIME_TO_SPIN 200e-6
#define TIME_FOR_TRIPS 0.04

static struct {
    MPI_Comm sharers; /* MPI_COMM_NULL if the whole job has one clock */
    MPI_Comm leaders; /* MPI_COMM_NULL in the others */
    double shift;     /* of this process's clock from the boot's */
    double epoch;     /* on the boot's clock */
    int trips_a_burst;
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

/* It never sleeps, which would make the trip a long one. */
static double receive_time(int peer, double time_to_spin)
{
    double time = NAN;
    MPI_Request request = MPI_REQUEST_NULL;
    PMPI_Irecv(&time, 1, MPI_DOUBLE, peer, TAG_PING, clocks.leaders, &request);
    double until = clock_seconds() + time_to_spin;
    for (int is_done = 0;
         PMPI_Test(&request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done;)
        if (clock_seconds() > until)
            sched_yield();
    return time;
}

static void meet(int peer)
{
    MPI_Request requests[] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    PMPI_Irecv(NULL, 0, MPI_BYTE, peer, TAG_PING, clocks.leaders, &requests[0]);
    PMPI_Isend(NULL, 0, MPI_BYTE, peer, TAG_PING, clocks.leaders, &requests[1]);
    team_wait(&requests[0]);
    team_wait(&requests[1]);
}

struct trip {
    double duration;
    struct drift_point point; /* off by less than half of that */
};

static void keep_shortest_trip(int parent, double time_to_spin, struct trip *shortest)
{
    for (int i = 0; i < clocks.trips_a_burst; i++) {
        double sent = own_time();
        send_time(time_to_spin, parent);
        double answer = receive_time(parent, time_to_spin);
        double duration = own_time() - sent;
        double middle = sent + duration / 2;
        if (duration < shortest->duration && !isnan(answer))
            *shortest = (struct trip){duration, {middle, answer - middle}};
    }
}

/* Spinning makes for the shortest trips if both ranks have a core, and yielding at once if they
 * share one, so the bursts take turns. Each question tells the parent how long to spin. */
static struct drift_point ask(int parent)
{
    meet(parent);
    double start = own_time();
    struct trip shortest = {INFINITY, {start, 0}};
    for (int burst = 0; burst < MOST_BURSTS && (burst < 2 || own_time() - start < TIME_FOR_TRIPS);
         burst++)
        keep_shortest_trip(parent, burst % 2 == 0 ? TIME_TO_SPIN : 0, &shortest);
    send_time(NAN, parent);
    return shortest.point;
}

static void answer(int child, double offset)
{
    meet(child);
    for (double time_to_spin = TIME_TO_SPIN;
         !isnan(time_to_spin = receive_time(child, time_to_spin));)
        send_time(own_time() + offset, child);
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
    clocks.trips_a_burst = max_int(settings->sync_frequency, TRIPS_A_BURST);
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
