/* measure_keys COLUMNS LINES FIRST_KEYS KEYS VIEWER [ARGUMENT...]
 *
 * Runs the viewer on a terminal of its own, types FIRST_KEYS, and then each of KEYS once the last
 * is answered. Prints the longest wait in milliseconds and the peak resident size in KiB.
 *
 * Each key is followed by one that is bound to nothing. The viewer names that one on the screen,
 * which tells the answer from frames that only show progress. */
#include <err.h>
#include <pty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"

enum { PAUSE_MICROSECONDS = 7000, PATIENCE_SECONDS = 120 };

static double type_and_wait(int terminal, const char *keys, int length)
{
    static int typed;
    char marker = "\"#"[typed++ % 2];
    char text[1 << 16];
    int size = snprintf(text, sizeof text, "%.*s%c", length, keys, marker);
    double started = clock_seconds();
    if (write(terminal, text, (size_t)size) != size)
        err(1, "cannot type");
    for (ssize_t got; (got = read(terminal, text, sizeof text)) > 0;)
        if (memchr(text, marker, (size_t)got))
            return clock_seconds() - started;
    errx(1, "the viewer ended");
}

static void wait_for_first_frame(int terminal)
{
    char text[1 << 16];
    for (ssize_t got; (got = read(terminal, text, sizeof text)) > 0;)
        if (memmem(text, (size_t)got, "help", strlen("help")))
            return;
    errx(1, "the viewer drew nothing");
}

int main(int argc, char **argv)
{
    if (argc < 6)
        errx(2, "usage: measure_keys COLUMNS LINES FIRST_KEYS KEYS VIEWER [ARGUMENT...]");
    struct winsize size = {.ws_col = (unsigned short)strtol(argv[1], NULL, 10),
                           .ws_row = (unsigned short)strtol(argv[2], NULL, 10)};
    int terminal;
    pid_t viewer = forkpty(&terminal, NULL, NULL, &size);
    if (viewer < 0)
        err(1, "no terminal");
    if (viewer == 0) {
        setenv("TERM", "xterm-256color", 1);
        execvp(argv[5], &argv[5]);
        err(1, "%s", argv[5]);
    }
    alarm(PATIENCE_SECONDS);
    wait_for_first_frame(terminal);
    double longest = type_and_wait(terminal, argv[3], (int)strlen(argv[3]));
    for (const char *key = argv[4]; *key != '\0'; key++) {
        usleep(PAUSE_MICROSECONDS);
        double waited = type_and_wait(terminal, key, 1);
        longest = waited > longest ? waited : longest;
    }
    close(terminal);
    struct rusage usage;
    if (wait4(viewer, NULL, 0, &usage) < 0)
        err(1, "lost the viewer");
    printf("%.3f %ld\n", 1e3 * longest, usage.ru_maxrss);
    return 0;
}
