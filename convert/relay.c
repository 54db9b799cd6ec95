#include "convert/relay.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"

enum { BATCHES = 8, BATCH_SIZE = 4096, MOST_INFO = 16 };

/* A drawable of the usual kind, in one cache line. */
struct parcel {
    struct slog2_vertex vertices[2];
    double self_time;
    int32_t category;
    uint8_t info_size;
    bool has_self_time;
    uint8_t info[MOST_INFO];
};

struct relay {
    struct slog2_writer *writer;
    pthread_t thread;
    sem_t handed, written;
    atomic_bool has_failed, is_over;
    struct parcel batches[BATCHES][BATCH_SIZE];
    /* The caller's alone, and far from what the thread reads. */
    size_t filling, filled, in_flight;
};

static void write_batch(struct relay *relay, const struct parcel *batch, size_t count)
{
    if (relay->has_failed)
        return;
    for (const struct parcel *p = batch; p < batch + count; p++) {
        struct slog2_primitive primitive = {p->category,  p->vertices,      2,           p->info,
                                            p->info_size, p->has_self_time, p->self_time};
        if (!slog2_write(relay->writer, &primitive)) {
            relay->has_failed = true;
            return;
        }
    }
}

static void await(sem_t *semaphore)
{
    (void)TEMP_FAILURE_RETRY(sem_wait(semaphore));
}

static void *write_batches(void *context)
{
    struct relay *relay = context;
    for (size_t batch = 0;; batch = (batch + 1) % BATCHES) {
        await(&relay->handed);
        if (relay->is_over)
            return NULL;
        write_batch(relay, relay->batches[batch], BATCH_SIZE);
        sem_post(&relay->written);
    }
}

struct relay *relay_start(struct slog2_writer *writer)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0 && CPU_COUNT(&cores) == 1)
        return NULL;
    struct relay *relay = must_allocate(1, sizeof *relay);
    relay->writer = writer;
    sem_init(&relay->handed, 0, 0);
    sem_init(&relay->written, 0, 0);
    if (pthread_create(&relay->thread, NULL, write_batches, relay) == 0)
        return relay;
    free(relay);
    return NULL;
}

static bool hand_over(struct relay *relay)
{
    sem_post(&relay->handed);
    relay->filling = (relay->filling + 1) % BATCHES;
    relay->filled = 0;
    if (++relay->in_flight == BATCHES) {
        await(&relay->written);
        relay->in_flight--;
    }
    return !relay->has_failed;
}

bool relay_write(struct relay *relay, const struct slog2_primitive *primitive)
{
    if (primitive->vertex_count != 2 || primitive->info_size > MOST_INFO)
        return relay_drain(relay) && slog2_write(relay->writer, primitive);
    struct parcel *parcel = &relay->batches[relay->filling][relay->filled];
    /* Field by field: a wide load of what the caller has just stored in parts would stall. */
    for (int i = 0; i < 2; i++) {
        parcel->vertices[i].time = primitive->vertices[i].time;
        parcel->vertices[i].line = primitive->vertices[i].line;
    }
    parcel->self_time = primitive->self_time;
    parcel->has_self_time = primitive->has_self_time;
    parcel->category = primitive->category;
    parcel->info_size = (uint8_t)primitive->info_size;
    if (primitive->info_size > 0)
        memcpy(parcel->info, primitive->info, primitive->info_size);
    return ++relay->filled < BATCH_SIZE || hand_over(relay);
}

/* The open batch is written here, so that frequent draining costs no switch of threads. */
bool relay_drain(struct relay *relay)
{
    for (; relay->in_flight > 0; relay->in_flight--)
        await(&relay->written);
    write_batch(relay, relay->batches[relay->filling], relay->filled);
    relay->filled = 0;
    return !relay->has_failed;
}

bool relay_finish(struct relay *relay)
{
    bool written = relay_drain(relay);
    relay->is_over = true;
    sem_post(&relay->handed);
    pthread_join(relay->thread, NULL);
    sem_destroy(&relay->handed);
    sem_destroy(&relay->written);
    free(relay);
    return written;
}
