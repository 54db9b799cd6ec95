#include "convert/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/command.h"
#include "common/memory.h"

enum { WORD = 1, OPTION_PLUGIN = WRITE_OPTION_END, OPTION_SYNC };

void convert_print_help(void)
{
    const char *name = command_name();
    printf("Usage: %s [OPTION]... LOG...\n"
           "       %s [OPTION]... --plugin LIBRARY FILESPEC...\n"
           "Convert a CLOG2, CLOG, ETL or text log, or an OTF or OTF2 archive, to SLOG2.\n"
           "The content tells which it is. An archive is its anchor file or its directory.\n"
           "Several LOGs are the per-rank logs of one run. If a job that died or still runs has\n"
           "its parts in LOG.parts/, they are read instead of LOG.\n"
           "Under mpiexec, the processes share the work and write one file.\n"
           "\n"
           "%s"
           "  -tc                    stop at a drawable that ends before the previous one\n"
           "  -tcc                   report such drawables and go on; they are sorted anyway\n"
           "  --sync                 correct the clocks as mpicsync does, so no message runs "
           "backwards\n"
           "  --plugin LIBRARY       read the input through a TRACE-API library\n"
           "\n"
           "Example:\n"
           "  %s --fold-polls run.clog2      writes run.slog2\n",
           name, name, write_options_help, name);
}

bool convert_options_parse(struct convert_options *options, int argc, char **argv,
                           struct error *err)
{
    static const struct option known[] = {WRITE_OPTIONS,
                                          {"plugin", required_argument, NULL, OPTION_PLUGIN},
                                          {"sync", no_argument, NULL, OPTION_SYNC},
                                          {NULL, 0, NULL, 0}};
    *options = (struct convert_options){.inputs = must_allocate((size_t)argc, sizeof(char *))};
    const char *unknown = NULL;
    for (int option; (option = getopt_long_only(argc, argv, "-:", known, NULL)) != -1;) {
        if (option == ':')
            return error_set(err, "%s needs a value; see %s --help", argv[optind - 1],
                             command_name());
        if (option == '?' && !unknown)
            unknown = argv[optind - 1];
        /* As in MPE, what the converter does not know is meant for the plugin. */
        if (option == WORD || option == '?')
            options->inputs[options->input_count++] = argv[optind - 1];
        else if (option == OPTION_SYNC)
            options->sync = true;
        else if (option == OPTION_PLUGIN)
            options->plugin = optarg;
        else if (!write_options_take(&options->write, option, optarg, err))
            return false;
    }
    while (optind < argc)
        options->inputs[options->input_count++] = argv[optind++];
    if (unknown && !options->plugin)
        return error_set(err, "%s is not an option; see %s --help", unknown, command_name());
    if (options->input_count == 0 && !options->write.help && !options->write.version)
        return error_set(err, "name a log, as in: %s run.clog2; see --help", command_name());
    return true;
}

void convert_options_free(struct convert_options *options)
{
    write_options_free(&options->write);
    free(options->inputs);
}

static size_t directory_length(const char *path, size_t length)
{
    const char *slash = memrchr(path, '/', length);
    return slash ? (size_t)(slash - path) + 1 : 0;
}

/* Of "run-rank0.clog2" and "run-rank1.clog2", the length of "run-rank". */
static size_t shared_stem(const char *const *paths, size_t count)
{
    /* Any other suffix stays, as with MPE. */
    static const char *const suffixes[] = {".clog2", ".clog", ".rlog", ".txt",
                                           ".otf",   ".otf2", ".etl"};
    size_t length = strlen(paths[0]);
    const char *dot = strrchr(paths[0], '.');
    for (size_t i = 0; dot && i < COUNT_OF(suffixes); i++)
        if (strcasecmp(dot, suffixes[i]) == 0)
            length = (size_t)(dot - paths[0]);
    for (size_t i = 1; i < count; i++) {
        size_t shared = 0;
        while (shared < length && paths[i][shared] == paths[0][shared])
            shared++;
        length = shared;
    }
    while (count > 1 && length > 0 && strchr("0123456789-_.=", paths[0][length - 1]))
        length--;
    return length;
}

char *convert_output_path(const struct convert_options *options)
{
    const char *given = options->write.output;
    if (given)
        return must_copy(given, strlen(given) + 1, 1);
    /* A plugin's options come before the name of its input. */
    size_t first = options->plugin ? options->input_count - 1 : 0;
    const char *path = options->inputs[first];
    size_t length = shared_stem(&options->inputs[first], options->input_count - first);
    char *output;
    if (asprintf(&output, "%.*s%s.slog2", (int)length, path,
                 length == directory_length(path, length) ? "merged" : "") < 0)
        out_of_memory();
    return output;
}
