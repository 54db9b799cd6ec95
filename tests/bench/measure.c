/* measure [--afresh FILE] RUNS COMMAND [ARGUMENT...]
 *
 * Runs a command RUNS times with its output discarded. Prints the median of its wall time in
 * milliseconds, from before the fork to after the wait, and its highest peak memory in KiB.
 * FILE, its output, is removed before each run. A first run of over 15 s is the only one. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MOST_RUNS = 1000, LONG_RUN_MS = 15000 };

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static _Noreturn void become(char **command)
{
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (nothing >= 0 && dup2(nothing, STDIN_FILENO) >= 0 && dup2(nothing, STDOUT_FILENO) >= 0)
        execvp(command[0], command);
    perror(command[0]);
    _exit(EXIT_FAILURE);
}

/* Returns the peak memory. A command that fails has no time worth printing. */
static long run(char **command)
{
    pid_t child = fork();
    if (child == 0)
        become(command);
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "measure: %s failed\n", command[0]);
        exit(EXIT_FAILURE);
    }
    return usage.ru_maxrss;
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

int main(int argc, char **argv)
{
    const char *output = NULL;
    if (argc > 2 && strcmp(argv[1], "--afresh") == 0) {
        output = argv[2];
        argv += 2;
        argc -= 2;
    }
    long runs = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
    if (runs < 1 || runs > MOST_RUNS) {
        fputs("usage: measure [--afresh FILE] RUNS COMMAND [ARGUMENT...]\n", stderr);
        return 2;
    }
    double times[MOST_RUNS];
    long highest_peak = 0;
    for (long i = 0; i < runs; i++) {
        if (output)
            unlink(output);
        double start = now_ms();
        long peak = run(argv + 2);
        times[i] = now_ms() - start;
        highest_peak = peak > highest_peak ? peak : highest_peak;
        if (times[0] > LONG_RUN_MS)
            runs = 1;
    }
    qsort(times, (size_t)runs, sizeof *times, compare_times);
    printf("%.3f %ld\n", (times[(runs - 1) / 2] + times[runs / 2]) / 2, highest_peak);
    return 0;
}
