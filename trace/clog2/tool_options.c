#include "trace/clog2/tool_options.h"

#include <stdio.h>

int clog2_next_option(int argc, char **argv, const char *letters, const struct option *options,
                      const char *help)
{
    int option = getopt_long_only(argc, argv, letters, options, NULL);
    switch (option) {
    case 'h':
        fputs(help, stdout);
        exit(command_finish(EXIT_OK));
    case OPTION_VERSION:
        command_print_version();
        exit(command_finish(EXIT_OK));
    case ':':
        refuse_usage("%s needs a value", argv[optind - 1]);
    case '?':
        refuse_usage("unknown option \"%s\"", argv[optind - 1]);
    default:
        return option;
    }
}
