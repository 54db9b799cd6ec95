#include "sync/mpicsync/options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/invocation.h"
#include "common/memory.h"

static void print_help(void)
{
    fputs("Usage: mpiexec -ppn 1 mpicsync [/w:N] [/d:0..4] [/nw] FILE.etl [FILE2.etl]...\n"
          "       mpicsync [OPTION]... 'PATTERN'...\n"
          "       mpicsync [OPTION]... FILE.clog2...\n"
          "Find each clock's offset and skew from the job's messages, and correct the time\n"
          "stamps. Each process reads its own node's FILE. A quoted PATTERN names all\n"
          "nodes' files on one machine. Several names are several jobs.\n"
          "\n"
          "  /w:N, --events N       use only the first N events of each ETL file;\n"
          "                         0, the default, is all\n"
          "  /d:N, --detail N       0 prints nothing; 1, the default, each offset and skew\n"
          "                         with its error; 2 also a summary of the data;\n"
          "                         3 the files' headers; 4 the polygons\n"
          "  /nw, --no-write        leave the files as they are\n"
          "  /?, -h, --help         show this help\n"
          "  --version              show the version\n"
          "\n"
          "Example: the files of all nodes, copied to one machine\n"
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
    default:
        options->writes = false;
        return true;
    }
}

bool sync_options_parse(struct sync_options *options, int argc, char **argv, struct error *err)
{
    static const struct slash_flag flags[] = {
        {"w", "events"}, {"d", "detail"}, {"nw", "no-write"}, {"?", "help"}};
    static const struct option known[] = {
        {"events", required_argument, NULL, 'w'},
        {"detail", required_argument, NULL, 'd'},
        {"no-write", no_argument, NULL, 'n'},
        LAST_OPTIONS,
    };
    static const struct syntax syntax = {print_help, known, .rule = SOME_OPERANDS,
                                         .operand = "trace", .example = "'node*/trace.etl'"};
    *options = (struct sync_options){.detail = DETAIL_CLOCKS, .writes = true};
    struct arguments *arguments = &options->arguments;
    if (!arguments_translate(arguments, argc, argv, flags, COUNT_OF(flags), err))
        return false;
    struct invocation call = invocation_of(&syntax, arguments->count, arguments->words);
    for (int option; (option = invocation_next(&call));)
        if (!take_option(options, option, call.value, err))
            return false;
    options->answer = call.answer;
    options->jobs = call.operands;
    options->job_count = call.operand_count;
    return invocation_check(&call, err);
}
