#include "convert/relay.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/memory.h"

enum { LOADS = 8, LOAD_SIZE = 16 * RELAY_BATCH };

/* The writer's thread, and a ring of loads on their way to it. */
struct conveyor {
    struct slog2_writer *writer;
    pthread_t thread;
    sem_t handed, written;
    atomic_bool has_failed, is_over;
    struct pair loads[LOADS][LOAD_SIZE];
    /* The caller's alone, and far from what the thread reads. */
    size_t filling, filled, in_flight;
};

static void await(sem_t *semaphore)
{
    (void)TEMP_FAILURE_RETRY(sem_wait(semaphore));
}

static void *write_loads(void *context)
{
    struct conveyor *conveyor = context;
    for (size_t load = 0;; load = (load + 1) % LOADS) {
        await(&conveyor->handed);
        if (conveyor->is_over)
            return NULL;
        if (!write_pairs(conveyor->writer, conveyor->loads[load], LOAD_SIZE))
            conveyor->has_failed = true;
        sem_post(&conveyor->written);
    }
}

/* NULL if the process has one core, or no thread can be had. */
static struct conveyor *start_conveyor(struct slog2_writer *writer)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1)
        return NULL;
    struct conveyor *conveyor = must_allocate(1, sizeof *conveyor);
    conveyor->writer = writer;
    sem_init(&conveyor->handed, 0, 0);
    sem_init(&conveyor->written, 0, 0);
    if (pthread_create(&conveyor->thread, NULL, write_loads, conveyor) == 0)
        return conveyor;
    free(conveyor);
    return NULL;
}

static void stop_conveyor(struct conveyor *conveyor)
{
    conveyor->is_over = true;
    sem_post(&conveyor->handed);
    pthread_join(conveyor->thread, NULL);
    sem_destroy(&conveyor->handed);
    sem_destroy(&conveyor->written);
    free(conveyor);
}

/* The open load is written here, so that frequent draining costs no switch of threads. */
static bool drain_conveyor(struct conveyor *conveyor)
{
    for (; conveyor->in_flight > 0; conveyor->in_flight--)
        await(&conveyor->written);
    size_t count = conveyor->filled;
    conveyor->filled = 0;
    return write_pairs(conveyor->writer, conveyor->loads[conveyor->filling], count);
}

/* One long copy takes lines from the other core's cache faster than single stores do. */
static bool convey(struct conveyor *conveyor, const struct pair *batch)
{
    memcpy(&conveyor->loads[conveyor->filling][conveyor->filled], batch,
           RELAY_BATCH * sizeof *batch);
    conveyor->filled += RELAY_BATCH;
    if (conveyor->filled < LOAD_SIZE)
        return true;
    sem_post(&conveyor->handed);
    conveyor->filling = (conveyor->filling + 1) % LOADS;
    conveyor->filled = 0;
    if (++conveyor->in_flight == LOADS) {
        await(&conveyor->written);
        conveyor->in_flight--;
    }
    return !conveyor->has_failed;
}

struct relay *relay_start(struct slog2_writer *writer, bool may_use_thread)
{
    struct relay *relay = must_allocate(1, sizeof *relay);
    relay->writer = writer;
    relay->conveyor = may_use_thread ? start_conveyor(writer) : NULL;
    return relay;
}

bool relay_pass_on(struct relay *relay)
{
    relay->count = 0;
    return relay->conveyor ? convey(relay->conveyor, relay->pairs)
                           : write_pairs(relay->writer, relay->pairs, RELAY_BATCH);
}

bool relay_drain(struct relay *relay)
{
    size_t count = relay->count;
    relay->count = 0;
    return (!relay->conveyor || drain_conveyor(relay->conveyor)) &&
           write_pairs(relay->writer, relay->pairs, count);
}

bool relay_finish(struct relay *relay)
{
    bool written = relay_drain(relay);
    if (relay->conveyor)
        stop_conveyor(relay->conveyor);
    free(relay);
    return written;
}
