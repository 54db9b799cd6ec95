#include "convert/etl2otf/options.h"

#include <getopt.h>
#include <stdio.h>

#include "common/command.h"
#include "common/memory.h"

enum { WORD = 1, OPTION_REMOVE = 256, OPTION_VERSION };

#define REMOVE_OPTION "remove-intra-collective-events"

void print_help(void)
{
    const char *name = command_name();
    printf("Usage: mpiexec -ppn 1 ... %s [OPTION]... FILE.etl\n"
           "       %s [OPTION]... 'PATTERN'\n"
           "Convert the ETL files of an MS-MPI job, one for each node, to OTF.\n"
           "Each process reads its own FILE.etl; a quoted pattern names the files of all nodes.\n"
           "Run mpicsync first, so that the clocks of the nodes agree.\n"
           "\n"
           "  /removeIntraCollectiveEvents, --" REMOVE_OPTION "\n"
           "                    leave out the calls and messages inside collective calls\n"
           "  -o, --output DIR  write into DIR, not beside each input\n"
           "  -q, --quiet       print no summary\n"
           "  /?, -h, --help    print this help\n"
           "  --version         print the version\n"
           "\n"
           "Example:\n"
           "  %s -o otf 'node*/trace.etl'      writes otf/trace.etl_otf.otf and its streams\n",
           name, name, name);
}

static bool take_input(struct options *options, const char *word, struct error *err)
{
    if (options->input)
        return error_set(err,
                         "%s and %s: name one job; for the files of its nodes, put a pattern in "
                         "quotes, as in 'node*/trace.etl'",
                         options->input, word);
    options->input = word;
    return true;
}

static bool take_option(struct options *options, int option, struct error *err)
{
    switch (option) {
    case WORD:
        return take_input(options, optarg, err);
    case 'o':
        options->directory = optarg;
        return *optarg != '\0' || error_set(err, "-o needs the name of a directory");
    case OPTION_REMOVE:
        options->skips_inside_collectives = true;
        return true;
    case 'q':
        options->quiet = true;
        return true;
    case 'h':
        options->help = true;
        return true;
    case OPTION_VERSION:
        options->version = true;
        return true;
    default:
        return arguments_refuse(&options->arguments, option, err);
    }
}

bool options_parse(struct options *options, int argc, char **argv, struct error *err)
{
    static const struct slash_flag flags[] = {{"removeIntraCollectiveEvents", REMOVE_OPTION},
                                              {"?", "help"}};
    static const struct option known[] = {{REMOVE_OPTION, no_argument, NULL, OPTION_REMOVE},
                                          {"output", required_argument, NULL, 'o'},
                                          {"quiet", no_argument, NULL, 'q'},
                                          {"help", no_argument, NULL, 'h'},
                                          {"version", no_argument, NULL, OPTION_VERSION},
                                          {NULL, 0, NULL, 0}};
    *options = (struct options){0};
    struct arguments *given = &options->arguments;
    if (!arguments_translate(given, argc, argv, flags, COUNT_OF(flags), err))
        return false;
    for (int option;
         (option = getopt_long(given->count, given->words, "-:o:qh", known, NULL)) >= 0;)
        if (!take_option(options, option, err))
            return false;
    while (optind < given->count)
        if (!take_input(options, given->words[optind++], err))
            return false;
    return options->input || options->help || options->version ||
           error_set(err, "name a trace, as in: %s trace.etl; see --help", command_name());
}

void options_free(struct options *options)
{
    arguments_free(&options->arguments);
}
