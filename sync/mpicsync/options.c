#include "sync/mpicsync/options.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/memory.h"

void sync_print_help(void)
{
    fputs(
        "Usage: mpiexec -ppn 1 mpicsync [/w:N] [/d:0..4] [/nw] FILE.etl [FILE2.etl]...\n"
        "       mpicsync [OPTION]... 'PATTERN'...\n"
        "       mpicsync [OPTION]... FILE.clog2...\n"
        "Find each clock's offset and skew from the job's messages, and correct the time stamps.\n"
        "Each process reads its own node's FILE. A quoted PATTERN names all nodes' files on one\n"
        "machine. Several names are several jobs.\n"
        "\n"
        "  /w:N, --events N  use only the first N events of each ETL file; 0, the default, is all\n"
        "  /d:N, --detail N  0 prints nothing; 1, the default, each offset and skew with its "
        "error;\n"
        "                    2 also a summary of the data; 3 the files' headers; 4 the polygons\n"
        "  /nw, --no-write   leave the files as they are\n"
        "  /?, --help        show this help\n"
        "  --version         show the version\n"
        "\n"
        "Example:\n"
        "  mpicsync 'node*/mpi_trace_48.1.0.etl'\n",
        stdout);
}

static bool parse_number(const char *text, int64_t most, int64_t *number)
{
    char *end;
    errno = 0;
    *number = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0 && *number >= 0 && *number <= most;
}

static bool take_option(struct sync_options *options, int option, const char *value,
                        struct error *err)
{
    int64_t detail;
    switch (option) {
    case 'w':
        return parse_number(value, INT64_MAX, &options->event_limit) ||
               error_set(err, "/w:%s: give a number of events, or 0 for all", value);
    case 'd':
        if (!parse_number(value, DETAIL_POLYGONS, &detail))
            return error_set(err, "/d:%s: give a level of detail from 0 to 4", value);
        options->detail = (enum detail)detail;
        return true;
    case 'n':
    case 'h':
    case 'V':
        options->writes &= option != 'n';
        options->help |= option == 'h';
        options->version |= option == 'V';
        return true;
    default:
        return arguments_refuse(&options->arguments, option, err);
    }
}

bool sync_options_parse(struct sync_options *options, int argc, char **argv, struct error *err)
{
    static const struct slash_flag flags[] = {
        {"w", "events"}, {"d", "detail"}, {"nw", "no-write"}, {"?", "help"}};
    static const struct option known[] = {
        {"events", required_argument, NULL, 'w'}, {"detail", required_argument, NULL, 'd'},
        {"no-write", no_argument, NULL, 'n'},     {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},      {NULL, 0, NULL, 0},
    };
    *options = (struct sync_options){.detail = DETAIL_CLOCKS, .writes = true};
    struct arguments *arguments = &options->arguments;
    if (!arguments_translate(arguments, argc, argv, flags, COUNT_OF(flags), err))
        return false;
    for (int option;
         (option = getopt_long(arguments->count, arguments->words, ":h", known, NULL)) != -1;)
        if (!take_option(options, option, optarg ? optarg : "", err))
            return false;
    options->jobs = &arguments->words[optind];
    options->job_count = arguments->count - optind;
    return options->job_count > 0 || options->help || options->version ||
           error_set(err, "name a trace, as in: mpicsync 'node*/trace.etl'; see mpicsync /?");
}
