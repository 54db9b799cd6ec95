#include "trace/record/heartbeat.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/clock.h"
#include "trace/clog2/part.h"
#include "trace/record/session.h"

enum { BEAT_NS = 100000000, SECOND_NS = 1000000000 };

static pthread_t thread;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t stop_asked;
static bool must_stop;
static void *preamble; /* NULL while there is no thread */

static struct timespec next_beat(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    time.tv_nsec += BEAT_NS;
    time.tv_sec += time.tv_nsec / SECOND_NS;
    time.tv_nsec %= SECOND_NS;
    return time;
}

/* After a fault it stops: the call at which the records end did not hang. */
static void *beat(void *unused)
{
    pthread_mutex_lock(&lock);
    while (!must_stop && !session.has_failed) {
        clog2_store_heartbeat(preamble, clock_seconds() - session.epoch);
        struct timespec time = next_beat();
        pthread_cond_timedwait(&stop_asked, &lock, &time);
    }
    pthread_mutex_unlock(&lock);
    return unused;
}

/* A new thread inherits the mask, so it never takes a signal that is meant for the program. */
static bool start_thread(void)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&stop_asked, &attributes);
    pthread_condattr_destroy(&attributes);
    must_stop = false;

    sigset_t all;
    sigset_t usual;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &usual);
    bool has_started = pthread_create(&thread, NULL, beat, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &usual, NULL);
    if (has_started)
        pthread_setname_np(thread, "mpilog");
    return has_started;
}

static void release(void)
{
    pthread_cond_destroy(&stop_asked);
    munmap(preamble, CLOG2_PREAMBLE_SIZE);
    preamble = NULL;
}

void heartbeat_start(const char *part_path)
{
    int file = open(part_path, O_RDWR | O_CLOEXEC);
    if (file < 0)
        return;
    void *page = mmap(NULL, CLOG2_PREAMBLE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (page == MAP_FAILED)
        return;
    preamble = page;
    if (!start_thread())
        release();
}

void heartbeat_stop(void)
{
    if (!preamble)
        return;
    pthread_mutex_lock(&lock);
    must_stop = true;
    pthread_cond_signal(&stop_asked);
    pthread_mutex_unlock(&lock);
    pthread_join(thread, NULL);
    release();
}
