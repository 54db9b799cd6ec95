/* The system as the fuzzed code sees it, through fence.symbols: no file outside the scratch
 * directory, no other program, and nothing that differs between two runs of one input. */
#ifndef TESTS_FUZZ_SUPPORT_FENCE_H
#define TESTS_FUZZ_SUPPORT_FENCE_H

#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

int fenced_open(const char *path, int flags, ...);
FILE *fenced_fopen(const char *path, const char *mode);
DIR *fenced_opendir(const char *path);
int fenced_scandir(const char *path, struct dirent ***entries, int (*takes)(const struct dirent *),
                   int (*compare)(const struct dirent **, const struct dirent **));
int fenced_stat(const char *path, struct stat *status);
int fenced_mkdir(const char *path, mode_t mode);
int fenced_unlink(const char *path);
int fenced_rename(const char *from, const char *to);
pid_t fenced_fork(void);
int fenced_execv(const char *path, char *const *arguments);

/* Before each input. */
void steady_reset(void);
int steady_fstat(int descriptor, struct stat *status);
int steady_clock_gettime(clockid_t clock, struct timespec *now);
int steady_nanosleep(const struct timespec *wanted, struct timespec *left);
int lone_getaffinity(pid_t process, size_t size, cpu_set_t *cores);
int lone_getcpu(void);

#endif
