/* What every command shares: its version, its exit codes and the form of its messages. */
#ifndef COMMON_COMMAND_H
#define COMMON_COMMAND_H

#include "common/error.h"

#define TVIEWER_VERSION "0.1.0"

enum exit_status { EXIT_OK = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* The name that the command was started under, without its directory. */
const char *command_name(void);

void command_print_version(void);

/* Prints "NAME: message" on standard error as one line, with control characters made visible. */
void command_report(const char *format, ...) PRINTF_LIKE(1);

/* Flushes standard output. Returns `status`, or EXIT_FAILED with a message if a write failed. */
int command_finish(int status);

#endif
