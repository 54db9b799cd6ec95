/* clog2_print, also called clog2print: a CLOG2 log as text. */
#include <inttypes.h>
#include <stdio.h>

#include "common/invocation.h"
#include "trace/clog2/print/folds.h"
#include "trace/clog2/print/record_text.h"
#include "trace/clog2/tool_text.h"

static void print_help(void)
{
    printf("Usage: %s [OPTION]... LOG\n"
           "Print a CLOG2 log's preamble, communicators and records. If a job has left its\n"
           "parts in LOG.parts/, print those as one log.\n"
           "\n"
           "  --names                say what each event number means\n"
           "  --fold-polls           print each tight run of unsuccessful polls as one line\n"
           "%s\n"
           "Example: what rank 3 did, without its million calls of MPI_Test\n"
           "  %s --names --fold-polls run.clog2 | grep 'icomm=0 rank=3 '\n",
           command_name(), LAST_OPTIONS_HELP, command_name());
}

enum { OPTION_NAMES = FIRST_OWN_OPTION, OPTION_FOLD_POLLS };

struct printer {
    bool shows_names, folds_polls;
    bool hides_comms;
    struct clog2_inputs inputs;
    struct clog2_stream stream;
    struct clog2_meanings meanings;
    struct folds folds;
    struct output out;
};

static const char *parse_options(struct printer *printer, int argc, char **argv)
{
    static const struct option options[] = {
        {"names", no_argument, NULL, OPTION_NAMES},
        {"fold-polls", no_argument, NULL, OPTION_FOLD_POLLS},
        LAST_OPTIONS,
    };
    static const struct syntax syntax = {print_help, options, .operand = "log",
                                         .example = "run.clog2",
                                         .for_several = "clog2_join merges several"};
    struct invocation call = invocation_of(&syntax, argc, argv);
    for (int option; (option = invocation_next(&call));) {
        printer->shows_names |= option == OPTION_NAMES;
        printer->folds_polls |= option == OPTION_FOLD_POLLS;
    }
    invocation_settle(&call);
    return call.operands[0];
}

/* They come last in a log. */
static bool find_definitions(struct printer *printer, struct error *err)
{
    struct error left_to_the_next_pass;
    struct clog2_record record;
    while (clog2_stream_next(&printer->stream, &record, &left_to_the_next_pass))
        if (clog2_is_definition(&record))
            clog2_meanings_learn(&printer->meanings, &record);
    return clog2_stream_rewind(&printer->stream, err);
}

static bool find_folds(struct printer *printer, struct error *err)
{
    folds_find(&printer->folds, &printer->stream, &printer->meanings);
    return clog2_stream_rewind(&printer->stream, err);
}

static void print_name(struct printer *printer, int32_t event, const char *suffix)
{
    static const char *const roles[] = {
        [CLOG2_UNDEFINED] = "(not defined)",
        [CLOG2_STARTS_STATE] = " start",
        [CLOG2_ENDS_STATE] = " end",
        [CLOG2_SOLO] = "",
    };
    const struct clog2_meaning *meaning = clog2_meaning_of(&printer->meanings, event);
    output_text(&printer->out, " # ");
    output_safe_text(&printer->out, meaning->definition.name);
    output_text(&printer->out, suffix ? suffix : roles[meaning->role]);
}

static void print_fold(struct printer *printer, const struct clog2_record *first,
                       const struct polls *fold)
{
    print_record_header(&printer->out, first);
    output_format(&printer->out, "fold et=%d calls=%" PRId64 " end=%f inside=%f", first->event,
                  fold->calls, fold->end, fold->inside);
    if (printer->shows_names)
        print_name(printer, first->event, FOLD_SUFFIX);
    output_char(&printer->out, '\n');
}

/* MPE's printer looks each ID up in a table that is not there, and finds 0. */
static void hide_comms(struct clog2_record *record)
{
    record->comm = 0;
    if (record->type == CLOG2_MESSAGE)
        record->message.comm = 0;
    else if (record->type == CLOG2_COMM && record->created.comm != CLOG2_NO_COMM)
        record->created.comm = 0;
}

static void print_records(struct printer *printer, struct error *err)
{
    struct clog2_record record;
    struct progress progress = progress_start_listing();
    for (size_t count = 0;
         printer->out.error == 0 && clog2_stream_next(&printer->stream, &record, err); count++) {
        if (count % RECORDS_PER_PROGRESS == 0)
            progress_show(&progress, clog2_stream_progress(&printer->stream));
        const struct polls *fold;
        if (printer->folds_polls && folds_cover(&printer->folds, &record, &fold)) {
            if (fold)
                print_fold(printer, &record, fold);
            continue;
        }
        if (printer->hides_comms)
            hide_comms(&record);
        print_record(&printer->out, &record);
        if (printer->shows_names && clog2_is_event(&record))
            print_name(printer, record.event, NULL);
        output_char(&printer->out, '\n');
    }
    progress_clear(&progress);
}

static bool check_whole(const struct printer *printer, struct error *err)
{
    const struct clog2_reader *reader = &printer->stream.current->reader;
    if (reader->part)
        return !printer->stream.failed;
    const char *advice = printer->hides_comms
                             ? "every icomm shows as 0; use --names, or mend it with clog2_repair"
                             : "mend it with clog2_repair";
    bool lost_table = !reader->has_table &&
                      (reader->preamble.table_offset != 0 || !reader->preamble.is_finalized);
    if (reader->state == CLOG2_CUT)
        error_format_at(err, clog2_reader_offset(reader),
                        "the log has no end, as when its run is killed; %s", advice);
    else if (reader->state == CLOG2_ENDED && lost_table)
        error_format(err, "the communicator table is missing; %s", advice);
    else
        return reader->state != CLOG2_FAILED;
    return error_prefix(err, "%s", reader->path);
}

static bool print_log(struct printer *printer, struct error *err)
{
    const struct clog2_stream *stream = &printer->stream;
    const struct clog2_reader *reader = &stream->current->reader;
    const struct clog2_preamble *preamble = reader->part ? &stream->preamble : &reader->preamble;
    bool is_plain = !printer->shows_names && !printer->folds_polls;
    printer->hides_comms = is_plain && !reader->has_table && !preamble->is_finalized;
    printer->meanings.preamble = preamble;
    if ((!is_plain && !find_definitions(printer, err)) ||
        (printer->folds_polls && !find_folds(printer, err)))
        return false;

    clog2_print_preamble(&printer->out, preamble);
    if (reader->has_table || reader->part)
        clog2_print_comms(&printer->out, clog2_stream_comms(stream));
    print_records(printer, err);
    output_flush(&printer->out);
    return printer->out.error != 0 || check_whole(printer, err); /* command_finish reports that */
}

int main(int argc, char **argv)
{
    struct printer printer = {.out = {.stream = stdout}};
    const char *path = parse_options(&printer, argc, argv);
    setvbuf(stdout, NULL, _IONBF, 0); /* printer.out is the buffer */
    struct error err;
    bool ok = clog2_inputs_find(&printer.inputs, &path, 1, &err) &&
              clog2_stream_open_inputs(&printer.stream, &printer.inputs, &err) &&
              print_log(&printer, &err);
    if (!ok)
        command_report("%s", err.text);
    folds_free(&printer.folds);
    clog2_meanings_free(&printer.meanings);
    clog2_stream_close(&printer.stream);
    clog2_inputs_free(&printer.inputs);
    output_close(&printer.out);
    return command_finish(ok ? EXIT_OK : EXIT_FAILED);
}
