/* clog2_join: merges CLOG2 logs into one. */
#include <stdio.h>

#include "common/file_kind.h"
#include "common/invocation.h"
#include "common/output_file.h"
#include "trace/clog2/tool_copy.h"

static void print_help(void)
{
    fputs("Usage: clog2_join [-o FILE] LOG...\n"
          "Merge CLOG2 logs by time: the per-rank logs of one run, even a killed one, or\n"
          "the logs of different MPI_COMM_WORLDs. The parts in LOG.parts/ stand in for LOG.\n"
          "\n"
          "  -o, --output FILE      the joined log (default merged.clog2)\n" LAST_OPTIONS_HELP "\n"
          "Example: one log from what the ranks of a killed job left behind\n"
          "  clog2_join -o run.clog2 \"$MPE_TMPDIR\"/clog2_*\n",
          stdout);
}

static struct invocation parse_options(int argc, char **argv, const char **output)
{
    static const struct option known[] = {{"output", required_argument, NULL, 'o'}, LAST_OPTIONS};
    static const struct syntax syntax = {
        print_help, known, "o:", SOME_OPERANDS, .operand = "log", .example = "rank*.clog2"};
    struct invocation call = invocation_of(&syntax, argc, argv);
    while (invocation_next(&call))
        *output = call.value;
    invocation_settle(&call);
    struct error err;
    if (!output_name_check(*output, &err))
        refuse_usage("%s", err.text);
    return call;
}

static bool check_output(const struct clog2_inputs *inputs, const char *output, struct error *err)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (same_file(inputs->paths[i], output))
            return error_set(err, "%s: is the output too; leave it out, or name another with -o",
                             inputs->paths[i]);
    return file_kind_check_output(FILE_KIND_CLOG2, output, err);
}

static void warn_of_cuts(const struct clog2_stream *stream)
{
    size_t count = stream->cut_count - stream->cut_part_count;
    if (count == 1)
        command_report("warning: %s: the log has no end, as when its run is killed; "
                       "joined what is there",
                       stream->first_cut);
    else if (count > 1)
        command_report("warning: %zu logs have no end, as when their run is killed, %s among "
                       "them; joined what is there",
                       count, stream->first_cut);
}

int main(int argc, char **argv)
{
    struct clog2_copy copy = {.path = "merged.clog2"};
    struct invocation call = parse_options(argc, argv, &copy.path);
    output_files_guard();
    struct clog2_inputs inputs;
    struct clog2_stream stream = {0};
    struct error err;
    bool ok = clog2_inputs_find(&inputs, (const char *const *)call.operands,
                                (size_t)call.operand_count, &err) &&
              check_output(&inputs, copy.path, &err) &&
              clog2_stream_open_inputs(&stream, &inputs, &err);
    if (ok) {
        copy.comms = clog2_stream_comms(&stream);
        ok = clog2_copy_stream(&copy, &stream, &err);
    }
    if (ok)
        warn_of_cuts(&stream);
    else
        command_report("%s", err.text);
    clog2_stream_close(&stream);
    clog2_inputs_free(&inputs);
    return ok ? EXIT_OK : EXIT_FAILED;
}
