#include "trace/record/job/speech.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "trace/record/job/team.h"

__attribute__((format(printf, 1, 0))) static void write_line(const char *format, va_list arguments)
{
    char line[3 * ERROR_SIZE] = "mpilog: ";
    size_t size = strlen(line);
    vsnprintf(line + size, sizeof line - size, format, arguments);
    size = strlen(line);
    line[size++] = '\n';
    (void)!write(STDERR_FILENO, line, size);
}

void announce(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (team_rank() == 0)
        write_line(format, arguments);
    va_end(arguments);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}

void wait_briefly(bool (*is_over)(const void *context), const void *context)
{
    enum { PAUSE_NS = 1000000, MOST_PAUSES = 2000 };
    for (int i = 0; i < MOST_PAUSES && !is_over(context); i++)
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NS}, NULL);
}

static bool is_heard(const void *context)
{
    (void)context;
    struct stat status;
    int unread;
    return fstat(STDERR_FILENO, &status) != 0 || !S_ISFIFO(status.st_mode) ||
           ioctl(STDERR_FILENO, FIONREAD, &unread) != 0 || unread == 0;
}

void wait_until_heard(void)
{
    wait_briefly(is_heard, NULL);
}
