#include "viewer/analysis/aside.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#include "common/memory.h"

struct aside {
    struct refiner *refiner;
    struct trace *trace;
    struct trace twin; /* shares all with it but the file's handle and the damage */
    pthread_t thread;
    cpu_set_t cores; /* that the process may use */
};

static void *refine(void *context)
{
    struct aside *aside = context;
    sched_setaffinity(0, sizeof aside->cores, &aside->cores);
    while (!refiner_is_done(aside->refiner))
        refiner_work(aside->refiner, INFINITY);
    return NULL;
}

/* It starts on another core: the work is over before a scheduler would move it there. */
static bool start_thread(struct aside *aside)
{
    int here = sched_getcpu();
    if (here < 0 || sched_getaffinity(0, sizeof aside->cores, &aside->cores) != 0)
        return false;
    cpu_set_t others = aside->cores;
    CPU_CLR((size_t)here, &others);
    pthread_attr_t attributes;
    if (CPU_COUNT(&others) == 0 || pthread_attr_init(&attributes) != 0)
        return false;
    bool started = pthread_attr_setaffinity_np(&attributes, sizeof others, &others) == 0 &&
                   pthread_create(&aside->thread, &attributes, refine, aside) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

static void aside_free(struct aside *aside)
{
    aside->refiner->trace = aside->trace;
    slog2_close(aside->twin.file);
    free(aside);
}

struct aside *aside_start(struct refiner *refiner)
{
    if (refiner->running)
        return NULL;
    struct aside *aside = must_allocate(1, sizeof *aside);
    *aside = (struct aside){.refiner = refiner, .trace = refiner->trace, .twin = *refiner->trace};
    aside->twin.file = slog2_twin(aside->trace->file);
    refiner->trace = &aside->twin;
    if (aside->twin.file && start_thread(aside))
        return aside;
    aside_free(aside);
    return NULL;
}

void aside_finish(struct aside *aside)
{
    pthread_join(aside->thread, NULL);
    if (aside->trace->damage.text[0] == '\0')
        aside->trace->damage = aside->twin.damage;
    aside_free(aside);
}
