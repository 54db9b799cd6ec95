/* The command that opens a log, for the user to paste into a shell. */
#ifndef TRACE_RECORD_JOB_VIEW_COMMAND_H
#define TRACE_RECORD_JOB_VIEW_COMMAND_H

#include <limits.h>

/* An apostrophe takes four bytes. */
enum { VIEW_COMMAND_SIZE = (sizeof "'\\''" - 1) * PATH_MAX + sizeof "tviewer './'" };

/* Returns `command`. The path is shorter than PATH_MAX. */
const char *view_command(char command[VIEW_COMMAND_SIZE], const char *path);

#endif
