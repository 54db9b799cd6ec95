/* traceTOslog2, under all its names: finds the inputs, converts them and says how it went. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/archive_files.h"
#include "common/clock.h"
#include "common/command.h"
#include "common/output_file.h"
#include "convert/bundle.h"
#include "convert/conversion.h"
#include "convert/files.h"
#include "convert/launch.h"
#include "slog2/write/summary.h"
#include "trace/clog2/events.h"

static bool run_plugin(struct conversion *conversion, bool *only_printed_help)
{
    const struct convert_options *options = conversion->options;
    struct output filespec = {0};
    for (size_t i = 0; i < options->input_count; i++) {
        output_text(&filespec, options->inputs[i]);
        output_char(&filespec, i + 1 < options->input_count ? ' ' : '\0');
    }
    bool converted =
        convert_by_plugin(conversion, options->plugin, filespec.text, only_printed_help);
    output_close(&filespec);
    return converted;
}

static void print_summary(const struct conversion *conversion, struct write_times times)
{
    struct output out = {.stream = stdout};
    summary_begin(&out, conversion->writer);
    output_format(&out, "Number of Unmatched Events = %" PRId64 "\n", conversion->unmatched_events);
    output_format(&out, "Total ByteSize of the logfile = %" PRId64 "\n", conversion->input_bytes);
    summary_times(&out, times);
    summary_count(&out, "Messages received before they were sent", conversion->backward_messages);
    summary_count(&out, "Drawables out of order, sorted", conversion->out_of_order);
    summary_count(&out, "Drawables dropped as asked", conversion->dropped);
    for (size_t i = 0; i < conversion->remarks.count; i++)
        summary_count(&out, conversion->remarks.items[i].text, conversion->remarks.items[i].count);
    summary_end(&out, conversion->writer, &conversion->options->write);
    output_close(&out);
}

/* The summary would have said so. */
static void warn_of_cut(const struct conversion *conversion)
{
    const struct convert_options *options = conversion->options;
    if (remarks_have(&conversion->remarks, REMARK_CUT_SHORT))
        command_report("warning: %s%s: the log has no end, as when its run is killed or a copy "
                       "fails; converted what is there",
                       options->inputs[0], options->input_count > 1 ? " or another" : "");
}

static bool read_input(struct conversion *conversion, const struct log_format *format,
                       bool *wants_output)
{
    bool only_printed_help = false;
    bool read = conversion->options->plugin ? run_plugin(conversion, &only_printed_help)
                : format                    ? convert_event_log(conversion, format)
                         : convert_text_log(conversion, conversion->options->inputs[0]);
    *wants_output = !only_printed_help && team_rank() == 0;
    return read;
}

/* An input of drawables has no events to hear, so it is converted once for its arrows alone. */
static bool find_clocks(struct conversion *conversion, const struct log_format *format,
                        const char *output)
{
    const struct convert_options *options = conversion->options;
    bool heard;
    if (format && !options->plugin) {
        conversion->progress = progress_start("Finding clocks");
        heard = inquest_hear_log(&conversion->clocks->inquest, format, options->inputs,
                                 options->input_count, &conversion->progress, &conversion->error);
    } else {
        struct conversion trial;
        bool wants_output;
        heard = conversion_start(&trial, options, conversion->share, output);
        trial.clocks = conversion->clocks;
        heard = heard && read_input(&trial, format, &wants_output);
        conversion->error = trial.error;
        conversion_free(&trial);
    }
    if (heard)
        clocks_fit(conversion->clocks);
    clocks_remark(conversion->clocks, &conversion->remarks);
    return team_agree(heard, &conversion->error);
}

/* `format` is NULL if the inputs are to tell it. */
static bool convert(const struct convert_options *options, const struct log_format *format,
                    const char *output, struct error *err)
{
    struct write_times times = {.started = clock_seconds()};
    if (!team_agree(check_output(options, output, err) &&
                        (format || options->plugin || identify_inputs(options, &format, err)),
                    err))
        return false;
    struct share share;
    if (!share_find(&share, options, format))
        return true;
    struct conversion conversion;
    bool wants_output = false;
    bool converted = conversion_start(&conversion, options, &share, output);
    times.opened = clock_seconds();
    struct clocks clocks = {0};
    conversion.clocks = options->sync ? &clocks : NULL;
    converted = converted && (!options->sync || find_clocks(&conversion, format, output)) &&
                read_input(&conversion, format, &wants_output);
    if (converted && wants_output && !(converted = conversion_finish(&conversion)) &&
        !conversion.output_failed)
        error_format_prefix(&conversion.error, "%s",
                            options->inputs[options->plugin ? options->input_count - 1 : 0]);
    progress_clear(&conversion.progress);
    if (converted && wants_output) {
        write_options_warn(&options->write, conversion.writer);
        if (options->write.quiet)
            warn_of_cut(&conversion);
        else
            print_summary(&conversion, times);
    }
    *err = conversion.error;
    conversion_free(&conversion);
    clocks_free(&clocks);
    return converted;
}

/* An archive's directory stands for its anchor file. */
static bool convert_files(struct convert_options *options, struct error *err)
{
    char *anchor = NULL;
    if (!team_agree(options->plugin || archive_find_anchor(options->inputs[0], &anchor, err),
                    err)) {
        free(anchor);
        return false;
    }
    if (anchor)
        options->inputs[0] = anchor;
    char *output = convert_output_path(options);
    bool converted = convert(options, NULL, output, err);
    free(output);
    free(anchor);
    return converted;
}

static bool convert_parts(const struct convert_options *options, const struct clog2_inputs *inputs,
                          struct error *err)
{
    struct convert_options named = *options;
    named.inputs = &(const char *){inputs->merged};
    named.input_count = 1;
    char *output = convert_output_path(options->input_count == 1 ? &named : options);
    struct clog2_inputs_format special = clog2_format_for(inputs);
    bool converted = convert(options, &special.format, output, err);
    free(output);
    return converted;
}

/* Collective. Each process has frozen the parts of a running job at another instant. */
static bool all_see_the_same(const struct clog2_inputs *inputs)
{
    struct bundle seen = {0};
    for (size_t i = 0; team_size() > 1 && i < inputs->count; i++) {
        uint64_t digest = inputs->parts[i].is_begun ? clog2_snapshot_digest(&inputs->parts[i]) : 0;
        BUNDLE_PUT(&seen, digest);
    }
    return bundle_is_shared(&seen);
}

/* The parts of a job that has not merged them stand in for its log. */
static bool convert_inputs(struct convert_options *options, struct error *err)
{
    if (options->plugin)
        return convert_files(options, err);
    struct clog2_inputs inputs;
    bool converted = team_agree((team_rank() == 0 ? clog2_inputs_find : clog2_inputs_find_quietly)(
                                    &inputs, options->inputs, options->input_count, err),
                                err);
    if (converted && !all_see_the_same(&inputs) && !team_disband()) {
        clog2_inputs_free(&inputs);
        return true;
    }
    if (converted && inputs.merged) {
        converted = convert_parts(options, &inputs, err);
    } else if (converted) {
        memcpy(options->inputs, inputs.paths, inputs.count * sizeof *inputs.paths);
        converted = convert_files(options, err);
    }
    clog2_inputs_free(&inputs);
    return converted;
}

/* Collective. */
static bool check_same_arguments(int argc, char **argv, struct error *err)
{
    struct bundle words = {0};
    for (int i = 1; i < argc; i++)
        bundle_put_text(&words, argv[i]);
    return bundle_is_shared(&words) ||
           error_set(err, "the processes under mpiexec write one file, so give all the same "
                          "arguments; or convert each log without mpiexec");
}

static int run(struct convert_options *options, struct error *err)
{
    if (!options->answer) {
        output_files_guard();
        return convert_inputs(options, err) ? EXIT_OK : EXIT_FAILED;
    }
    if (team_rank() == 0)
        options->answer();
    return EXIT_OK;
}

int main(int argc, char **argv)
{
    if (!launch_twin(argv))
        return EXIT_OK;
    struct error err;
    struct convert_options options = {0};
    int status = EXIT_FAILED;
    if (team_start(&err)) {
        bool is_understood = check_same_arguments(argc, argv, &err) &&
                             convert_options_parse(&options, argc, argv, &err);
        status = is_understood ? run(&options, &err) : EXIT_USAGE;
    }
    convert_options_free(&options);
    return team_finish(status, &err);
}
