/* A library to preload, which makes a process seem to run on the node that NODE numbers. That has a
 * boot of its own, and a clock that is NODE hours ahead and gains NODE milliseconds a second. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static long node(void)
{
    const char *number = getenv("NODE");
    return number ? strtol(number, NULL, 10) : 0;
}

int fake_clock(clockid_t clock, struct timespec *now) __asm__("clock_gettime");
int fake_open(const char *path, int flags, ...) __asm__("open64");

int fake_clock(clockid_t clock, struct timespec *now)
{
    static int (*real)(clockid_t, struct timespec *);
    static long number;
    if (!real) {
        number = node();
        *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    }
    int result = real(clock, now);
    if (result == 0 && clock == CLOCK_MONOTONIC) {
        long long time = now->tv_sec * 1000000000LL + now->tv_nsec;
        time += number * time / 1000;
        *now = (struct timespec){time / 1000000000 + number * 3600, time % 1000000000};
    }
    return result;
}

int fake_open(const char *path, int flags, ...)
{
    if (strcmp(path, "/proc/sys/kernel/random/boot_id") == 0) {
        int descriptor = memfd_create("boot_id", MFD_CLOEXEC);
        dprintf(descriptor, "node %ld\n", node());
        lseek(descriptor, 0, SEEK_SET);
        return descriptor;
    }
    va_list arguments;
    va_start(arguments, flags);
    bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return openat(AT_FDCWD, path, flags, mode);
}
