/* recorder_core TASK [NUMBER]: drives the recorder's core without MPI, as the rank that RANK names,
 * into the directory "parts". The tasks are in the table at the end. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"
#include "trace/record/recorder.h"

enum { WORK = 600, TEST = 602, FOLD = 604, PROBE = 606, PROBE_FOLD = 608, THREADS = 4 };

static const struct poll_kind test = {TEST, FOLD};
static const struct poll_kind probe = {PROBE, PROBE_FOLD};
static struct recorder_job job = {.parts = "parts", .world_size = 4, .has_heartbeat = true};
static const struct log_comm *shared_comm;
static pthread_barrier_t all_there;
static long number;

static void check(bool holds, const char *what)
{
    if (holds)
        return;
    printf("false: %s\n", what);
    exit(EXIT_FAILURE);
}

static void start(void)
{
    if (!recorder_start(&job))
        return;
    record_state_definition(WORK, WORK + 1, "work", "red", NULL);
    record_state_definition(TEST, TEST + 1, "MPI_Test", "orange", "");
    record_state_definition(FOLD, FOLD + 1, "MPI_Test" FOLD_SUFFIX, "orange", FOLD_FORMAT);
    record_state_definition(PROBE, PROBE + 1, "MPI_Iprobe", "pink", "");
    record_state_definition(PROBE_FOLD, PROBE_FOLD + 1, "MPI_Iprobe" FOLD_SUFFIX, "pink",
                            FOLD_FORMAT);
}

/* Records of three sizes; the message's tag counts the steps. */
static void step(const struct log_comm *comm, long index)
{
    static const char cargo[CLOG2_CARGO_SIZE] = "cargo";
    errno = EDOM;
    record_event(comm, recorder_now(), WORK, NULL);
    record_message(comm, recorder_now(), CLOG2_SEND, 1, (int32_t)index, INT64_MAX);
    record_event(comm, recorder_now(), WORK + 1, cargo);
    check(errno == EDOM, "errno is kept");
}

static void steps(void)
{
    for (long i = 0; i < number; i++)
        step(recorder_world(), i);
}

static const struct log_comm *add_comm(enum clog2_comm_event event)
{
    struct log_comm_facts facts = {event, recorder_new_gid(), 2, recorder_new_gid(),
                                   recorder_new_gid()};
    return recorder_add_comm(recorder_world(), &facts);
}

/* Until it is killed, with the number of those that have ended in the file "count". Polls come in
 * runs of NUMBER, or in one if that is 0. */
static void poll_for_ever(void)
{
    int file = open("count", O_RDWR | O_CREAT, 0666);
    check(ftruncate(file, sizeof(int64_t)) == 0, "the count has a file");
    volatile int64_t *count = mmap(NULL, sizeof *count, PROT_WRITE, MAP_SHARED, file, 0);
    for (long runs = 0;; runs++) {
        for (long i = 0; i < number || number == 0; i++) {
            double begin = recorder_poll_now();
            record_failed_poll(recorder_world(), test, begin, recorder_poll_now());
            ++*count;
        }
        step(recorder_world(), runs);
        usleep(50);
    }
}

/* Each line of the input is "COUNT KIND COMM GAP": polls of 1 µs, each after GAP µs. */
static void scripted_polls(void)
{
    const struct log_comm *comms[] = {recorder_world(), add_comm(CLOG2_INTRA_CREATE),
                                      add_comm(CLOG2_INTRA_CREATE)};
    double time = 0;
    for (char line[80]; fgets(line, sizeof line, stdin);) {
        char *at;
        long count = strtol(line, &at, 10);
        struct poll_kind kind = strtol(at, &at, 10) == 0 ? test : probe;
        const struct log_comm *comm = comms[strtol(at, &at, 10)];
        double gap = 1e-6 * strtod(at, &at);
        for (long i = 0; i < count; i++) {
            record_failed_poll(comm, kind, time + gap, time + gap + 1e-6);
            time += gap + 1e-6;
        }
    }
}

static long mapped_bytes(void)
{
    long total = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    for (char line[4200]; fgets(line, sizeof line, maps);) {
        char *dash;
        long first = (long)strtoul(line, &dash, 16);
        if (strstr(line, "/parts/"))
            total += (long)strtoul(dash + 1, NULL, 16) - first;
    }
    fclose(maps);
    return total;
}

static void *work_beside_others(void *unused)
{
    for (long i = 0; i < number; i++) {
        step(shared_comm, i);
        if (i == 0)
            pthread_barrier_wait(&all_there);
    }
    pthread_barrier_wait(&all_there);
    return unused;
}

static void in_threads(void *(*work)(void *), pthread_t threads[THREADS])
{
    shared_comm = add_comm(CLOG2_INTER_CREATE);
    pthread_barrier_init(&all_there, NULL, THREADS);
    for (int i = 0; i < THREADS; i++)
        check(pthread_create(&threads[i], NULL, work, NULL) == 0, "a thread starts");
}

static void waves_of_threads(void)
{
    for (int wave = 0; wave < 3; wave++) {
        pthread_t threads[THREADS];
        in_threads(work_beside_others, threads);
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
    }
    printf("mapped %ld\n", mapped_bytes());
}

static void *work_until_stopped(void *unused)
{
    for (long i = 0; recorder_is_on(); i++) {
        step(shared_comm, i);
        if (i == number && pthread_barrier_wait(&all_there) != 0)
            check(recorder_stop().thread_count == THREADS + 1, "each thread has a part");
    }
    return unused;
}

static void stop_among_threads(void)
{
    pthread_t threads[THREADS];
    in_threads(work_until_stopped, threads);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void fork_between_steps(void)
{
    step(recorder_world(), 0);
    pid_t child = fork();
    if (child == 0) {
        steps();
        step(add_comm(CLOG2_INTRA_CREATE), 7);
        _exit(recorder_is_on() || recorder_stop().thread_count > 0 || recorder_start(&job));
    }
    int status;
    check(waitpid(child, &status, 0) == child && status == 0, "the child records nothing");
    step(recorder_world(), 1);
}

static void steps_after_upheaval(void)
{
    check(chdir("parts") == 0, "the directory changes");
    for (int descriptor = 3; descriptor < 64; descriptor++)
        close(descriptor);
    for (int descriptor = 3; descriptor < 64; descriptor++)
        check(open("../own", O_RDWR | O_CREAT, 0666) == descriptor, "the number is taken again");
    steps();
}

/* It outlasts the other ranks' faults, as it would in MPI_Finalize. */
static void steps_then_wait(void)
{
    steps();
    puts("waiting");
    fflush(stdout);
    while (access("go", F_OK) != 0)
        usleep(10000);
}

static void steps_twice(void)
{
    steps();
    check(recorder_stop().is_whole && rename("parts", "earlier") == 0 && mkdir("parts", 0777) == 0,
          "the first log is put aside");
    start();
    steps();
}

static void steps_around_a_pause(void)
{
    recorder_pause(true);
    const struct log_comm *comm = add_comm(CLOG2_INTRA_CREATE);
    step(comm, 7);
    record_failed_poll(comm, test, 0, 0);
    recorder_pause(false);
    step(comm, 0);
    recorder_free_comm(comm);
}

/* A signal that every thread of the program blocks must stay pending. */
static void hang(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGUSR1);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    kill(getpid(), SIGUSR1);
    record_event(recorder_world(), recorder_now(), WORK, NULL);
    pause();
}

static void *compare_clocks(void *unused)
{
    double latest = 0;
    for (long i = 0; i < number; i++) {
        double before = clock_seconds() - job.epoch;
        double now = i % 2 ? recorder_now() : recorder_poll_now();
        double after = clock_seconds() - job.epoch;
        check(now >= latest, "time never runs backwards");
        check(now > before - 250e-9 && now < after + 250e-9, "the clock is CLOCK_MONOTONIC");
        latest = now;
    }
    return unused;
}

static void clocks_in_threads(void)
{
    pthread_t threads[THREADS];
    in_threads(compare_clocks, threads);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void steps_and_memory(void)
{
    steps();
    printf("mapped %ld\n", mapped_bytes());
}

static void print_settings(void)
{
    const struct record_settings *set = &job.settings;
    printf("output=%s blocks=%dx%d sync=%d,%d all_polls=%d deletes=%d overhead=%d\n", set->output,
           set->block_size, set->buffered_blocks, set->clocks_sync, set->sync_frequency,
           set->all_polls, set->deletes_parts, set->logs_overhead);
}

static const struct {
    const char *name;
    void (*run)(void);
} tasks[] = {
    {"steps", steps_and_memory},   {"poll", poll_for_ever},
    {"script", scripted_polls},    {"threads", waves_of_threads},
    {"stop", stop_among_threads},  {"fork", fork_between_steps},
    {"wait", steps_then_wait},     {"upheaval", steps_after_upheaval},
    {"twice", steps_twice},        {"pause", steps_around_a_pause},
    {"clocks", clocks_in_threads}, {"hang", hang},
    {"settings", print_settings},
};

int main(int argc, char **argv)
{
    struct error err;
    if (!record_settings_read(&job.settings, &err))
        recorder_complain("%s", err.text);
    const char *rank = getenv("RANK");
    job.world_rank = rank ? (int32_t)strtol(rank, NULL, 10) : 0;
    job.world = recorder_new_gid();
    job.epoch = clock_seconds();
    number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
    mkdir(job.parts, 0777);
    start();
    for (size_t i = 0; argc > 1 && i < COUNT_OF(tasks); i++)
        if (strcmp(argv[1], tasks[i].name) == 0)
            tasks[i].run();
    struct recorded recorded = recorder_stop();
    printf("%d parts, %s\n", recorded.thread_count, recorded.is_whole ? "whole" : "cut");
    return 0;
}
