/* clog2_join: merges CLOG2 logs into one. */
#include "common/output_file.h"
#include "trace/clog2/tool_copy.h"
#include "trace/clog2/tool_options.h"

static const char help[] =
    "Usage: clog2_join [-o OUTPUT] FILE...\n"
    "Merge CLOG2 logs by time: the per-rank logs of one run, even a killed one, or the\n"
    "logs of different MPI_COMM_WORLDs. The parts in FILE.parts/ stand in for FILE.\n"
    "\n"
    "  -o, --output OUTPUT  the joined log (default merged.clog2)\n"
    "  -h, --help           print this help\n"
    "  --version            print the version\n"
    "\n"
    "Example: one log from what the ranks of a killed job left behind\n"
    "  clog2_join -o run.clog2 \"$MPE_TMPDIR\"/clog2_*\n";

static const char *parse_options(int argc, char **argv)
{
    static const struct option options[] = {{"output", required_argument, NULL, 'o'}, LAST_OPTIONS};
    const char *output = "merged.clog2";
    while (clog2_next_option(argc, argv, ":ho:", options, help) == 'o')
        output = optarg;
    if (optind == argc)
        refuse_usage("expected CLOG2 files, but got %d", argc - optind);
    return output;
}

/* NULL if none of them is the output. */
static const char *find_output_among(const struct clog2_inputs *inputs, const char *output)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (same_file(inputs->paths[i], output))
            return inputs->paths[i];
    return NULL;
}

static void warn_of_cuts(const struct clog2_stream *stream)
{
    size_t count = stream->cut_count - stream->cut_part_count;
    if (count == 1)
        command_report("%s: warning: the log has no end, as when its run is killed; "
                       "joined what is there",
                       stream->first_cut);
    else if (count > 1)
        command_report("warning: %zu logs have no end, as when their run is killed, %s among "
                       "them; joined what is there",
                       count, stream->first_cut);
}

int main(int argc, char **argv)
{
    struct clog2_copy copy = {.path = parse_options(argc, argv)};
    output_files_guard();
    struct clog2_inputs inputs;
    struct clog2_stream stream = {0};
    struct error err;
    bool ok = clog2_inputs_find(&inputs, (const char *const *)argv + optind,
                                (size_t)(argc - optind), &err);
    const char *clash = find_output_among(&inputs, copy.path);
    if (clash)
        refuse_usage("%s is both an input and the output; leave it out or use -o", clash);
    ok = ok && clog2_stream_open_inputs(&stream, &inputs, &err);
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
