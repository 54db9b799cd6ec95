#include "convert/etl2otf/options.h"

#include <stdio.h>

#include "common/invocation.h"
#include "common/memory.h"

enum { OPTION_REMOVE = FIRST_OWN_OPTION };

#define REMOVE_OPTION "remove-intra-collective-events"

static void print_help(void)
{
    fputs("Usage: mpiexec -ppn 1 ... etl2otf [OPTION]... FILE.etl\n"
          "       etl2otf [OPTION]... 'PATTERN'\n"
          "Convert the ETL files of an MS-MPI job, one for each node, to OTF.\n"
          "Each process reads its own FILE.etl; a quoted PATTERN names those of all nodes.\n"
          "Run mpicsync first, so that the clocks of the nodes agree.\n"
          "\n"
          "  /removeIntraCollectiveEvents, --" REMOVE_OPTION "\n"
          "                         leave out the calls and messages inside collectives\n"
          "  -o, --output DIR       write into DIR, not beside each input\n"
          "  -q, --quiet            print no summary\n"
          "  /?, -h, --help         show this help\n"
          "  --version              show the version\n"
          "\n"
          "Example: write otf/trace.etl_otf.otf and its streams\n"
          "  etl2otf -o otf 'node*/trace.etl'\n",
          stdout);
}

bool options_parse(struct options *options, int argc, char **argv, struct error *err)
{
    static const struct slash_flag flags[] = {{"removeIntraCollectiveEvents", REMOVE_OPTION},
                                              {"?", "help"}};
    static const struct option known[] = {{REMOVE_OPTION, no_argument, NULL, OPTION_REMOVE},
                                          {"output", required_argument, NULL, 'o'},
                                          {"quiet", no_argument, NULL, 'q'},
                                          LAST_OPTIONS};
    static const struct syntax syntax = {
        print_help,
        known,
        "o:q",
        .operand = "trace",
        .example = "trace.etl",
        .for_several =
            "for the files of a job's nodes, put a pattern in quotes, as in 'node*/trace.etl'"};
    *options = (struct options){0};
    struct arguments *given = &options->arguments;
    if (!arguments_translate(given, argc, argv, flags, COUNT_OF(flags), err))
        return false;
    struct invocation call = invocation_of(&syntax, given->count, given->words);
    for (int option; (option = invocation_next(&call));) {
        if (option == 'o' && *call.value == '\0')
            return error_set(err, "-o needs the name of a directory");
        if (option == 'o')
            options->directory = call.value;
        options->skips_inside_collectives |= option == OPTION_REMOVE;
        options->quiet |= option == 'q';
    }
    options->answer = call.answer;
    options->input = call.operands[0];
    return invocation_check(&call, err);
}

void options_free(struct options *options)
{
    arguments_free(&options->arguments);
}
