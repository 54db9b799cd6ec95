#include "common/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/safe_text.h"

const char *command_name(void)
{
    return program_invocation_short_name;
}

void command_print_version(void)
{
    printf("%s (tviewer) %s\n", command_name(), TVIEWER_VERSION);
}

void command_report(const char *format, ...)
{
    char message[2 * ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char safe[SAFE_TEXT_ROOM(sizeof message)];
    safe_text(safe, message, strlen(message));
    fprintf(stderr, "%s: %s\n", command_name(), safe);
}

int command_finish(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    /* Where SIGPIPE is ignored, a reader such as head that has seen enough is still no fault. */
    if (errno == EPIPE)
        return status;
    command_report("cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}
