/* What the command lines of clog2_print, clog2_join and clog2_repair share. */
#ifndef TRACE_CLOG2_TOOL_OPTIONS_H
#define TRACE_CLOG2_TOOL_OPTIONS_H

#include <getopt.h>
#include <stdlib.h>

#include "common/command.h"

enum { OPTION_VERSION = 256, FIRST_OWN_OPTION };

/* Ends a command's table of long options. */
/* clang-format off */
#define LAST_OPTIONS \
    {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, OPTION_VERSION}, {0}
/* clang-format on */

#define refuse_usage(format, ...)                                                                  \
    (command_report(format "; see %s --help", __VA_ARGS__, command_name()), exit(EXIT_USAGE))

/* The command's next own option, or -1. `letters` is as for getopt and starts with ":h".
 * Help, the version and mistakes end the process. */
int clog2_next_option(int argc, char **argv, const char *letters, const struct option *options,
                      const char *help);

#endif
