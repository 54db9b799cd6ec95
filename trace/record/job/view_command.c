#include "trace/record/job/view_command.h"

#include <stdio.h>
#include <string.h>

/* The quote that a shell needs around the name, if any. */
static const char *quote_for(const char *name)
{
    return strchr(name, '\'') ? "\"" : strpbrk(name, " \t\"\\$`&|;<>()*?[]{}#~!") ? "'" : "";
}

const char *view_command(char command[VIEW_COMMAND_SIZE], const char *path)
{
    const char *quote = quote_for(path);
    snprintf(command, VIEW_COMMAND_SIZE, "tviewer %s%s%s%s", quote, path[0] == '-' ? "./" : "",
             path, quote);
    return command;
}
