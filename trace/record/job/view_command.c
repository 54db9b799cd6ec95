#include "trace/record/job/view_command.h"

#include <string.h>

const char *view_command(char command[VIEW_COMMAND_SIZE], const char *path)
{
    const char *quote = strpbrk(path, " \t\n'\"\\$`&|;<>()*?[]{}#~!") ? "'" : "";
    char *at = stpcpy(stpcpy(command, "tviewer "), quote);
    if (path[0] == '-')
        at = stpcpy(at, "./");
    for (; *path; path++)
        at = *path == '\'' ? stpcpy(at, "'\\''") : mempcpy(at, path, 1);
    stpcpy(at, quote);
    return command;
}
