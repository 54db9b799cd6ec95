#include "viewer/log/listener.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/command.h"

#define WIPE "\033[K"

/* The converter shows progress only on a terminal. Where none can be had, a pipe still brings its
 * messages. */
bool listener_open(struct listener *listener)
{
    *listener = (struct listener){.ear = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), .mouth = -1};
    const char *name =
        listener->ear >= 0 && grantpt(listener->ear) == 0 && unlockpt(listener->ear) == 0
            ? ptsname(listener->ear)
            : NULL;
    if (name)
        listener->mouth = open(name, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    if (listener->mouth < 0) {
        listener_close(listener);
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return false;
        listener->ear = ends[0];
        listener->mouth = ends[1];
    }
    return fcntl(listener->ear, F_SETFL, O_NONBLOCK) == 0;
}

void listener_close(struct listener *listener)
{
    if (listener->ear >= 0)
        close(listener->ear);
    if (listener->mouth >= 0)
        close(listener->mouth);
    listener->ear = listener->mouth = -1;
}

static void take_message(struct listener *listener)
{
    size_t name = strlen(command_name());
    const char *line = listener->line;
    bool is_signed = strncmp(line, command_name(), name) == 0 && strncmp(line + name, ": ", 2) == 0;
    error_format(&listener->message, "%s", is_signed ? line + name + 2 : line);
}

/* A bar ends by wiping the rest of its line, and a message with a new line. */
static void take_byte(struct listener *listener, char byte)
{
    if (byte != '\r' && byte != '\n' && listener->length + 1 < sizeof listener->line)
        listener->line[listener->length++] = byte;
    listener->line[listener->length] = '\0';
    char *wipe = strstr(listener->line, WIPE);
    if (wipe) {
        *wipe = '\0';
        const char *bar_end = strrchr(listener->line, ']');
        if (bar_end)
            snprintf(listener->progress, sizeof listener->progress, "%s",
                     bar_end + strspn(bar_end, "] "));
    } else if (byte == '\n' && listener->length > 0) {
        take_message(listener);
    }
    if (wipe || byte == '\n')
        listener->length = 0;
}

void listener_hear(struct listener *listener, int milliseconds)
{
    poll(&(struct pollfd){listener->ear, POLLIN, 0}, 1, milliseconds);
    char bytes[4096];
    for (ssize_t got; (got = read(listener->ear, bytes, sizeof bytes)) > 0;)
        for (ssize_t i = 0; i < got; i++)
            take_byte(listener, bytes[i]);
}
