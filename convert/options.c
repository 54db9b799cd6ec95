#include "convert/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

enum { OPTION_PLUGIN = WRITE_OPTION_END, OPTION_SYNC };

static void print_help(void)
{
    const char *name = command_name();
    printf("Usage: %s [OPTION]... LOG...\n"
           "       %s [OPTION]... --plugin LIBRARY FILESPEC...\n"
           "Convert a CLOG2, CLOG, ETL or text log, or an OTF or OTF2 archive, to SLOG2.\n"
           "The content tells which it is. An archive is its anchor file or its directory.\n"
           "Several LOGs are the per-rank logs of one run. If a job that died or still\n"
           "runs has its parts in LOG.parts/, they are read instead of LOG.\n"
           "Under mpiexec, the processes share the work and write one file.\n"
           "\n"
           "%s"
           "  -tc                    stop at a drawable that ends before the previous one\n"
           "  -tcc                   report such drawables and go on; they are sorted anyway\n"
           "  --sync                 correct the clocks first, as mpicsync does\n"
           "  --plugin LIBRARY       read the input through a TRACE-API library\n"
           "%s\n"
           "Example: write run.slog2\n"
           "  %s --fold-polls run.clog2\n",
           name, name, write_options_help, LAST_OPTIONS_HELP, name);
}

bool convert_options_parse(struct convert_options *options, int argc, char **argv,
                           struct error *err)
{
    static const struct option known[] = {WRITE_OPTIONS,
                                          {"plugin", required_argument, NULL, OPTION_PLUGIN},
                                          {"sync", no_argument, NULL, OPTION_SYNC},
                                          LAST_OPTIONS};
    static const struct syntax syntax = {print_help, known, .rule = SOME_WORDS, .operand = "log",
                                         .example = "run.clog2"};
    *options = (struct convert_options){0};
    struct invocation call = invocation_of(&syntax, argc, argv);
    for (int option; (option = invocation_next(&call));) {
        if (option == OPTION_SYNC)
            options->sync = true;
        else if (option == OPTION_PLUGIN)
            options->plugin = call.value;
        else if (!write_options_take(&options->write, option, call.value, err))
            return false;
    }
    options->answer = call.answer;
    options->input_count = (size_t)call.operand_count;
    options->inputs = must_copy(call.operands, options->input_count + 1, sizeof *call.operands);
    /* As in MPE, what the converter does not know is meant for the plugin. */
    return (!call.unknown || options->plugin || invocation_refuse_unknown(&call, err)) &&
           invocation_check(&call, err);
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
        return must_copy_text(given);
    /* A plugin's options come before the name of its input. */
    size_t first = options->plugin ? options->input_count - 1 : 0;
    const char *path = options->inputs[first];
    size_t length = shared_stem(&options->inputs[first], options->input_count - first);
    return must_format("%.*s%s.slog2", (int)length, path,
                       length == directory_length(path, length) ? "merged" : "");
}
