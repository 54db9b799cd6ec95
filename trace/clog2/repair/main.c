/* clog2_repair: replaces a log that lacks its end or its communicator table with a sound one. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#include "common/invocation.h"
#include "common/output_file.h"
#include "trace/clog2/tool_copy.h"
#include "trace/clog2/tool_text.h"

static void print_help(void)
{
    fputs("Usage: clog2_repair LOG\n"
          "Mend, in place, a CLOG2 log that lacks its end or its communicator table, such\n"
          "as that of a killed run. A sound log is left as it is. If a job has left its\n"
          "parts in LOG.parts/, merge them into LOG.\n"
          "\n" LAST_OPTIONS_HELP "\n"
          "Example: look at what a rank did before its job was killed\n"
          "  cp \"$MPE_TMPDIR\"/clog2_*_taskID=000003 rank3.clog2 && clog2_repair rank3.clog2\n",
          stdout);
}

struct faults {
    bool has_no_end, lacks_comms, has_short_block;
};

static const char *parse_options(int argc, char **argv)
{
    static const struct option options[] = {LAST_OPTIONS};
    static const struct syntax syntax = {print_help, options, .operand = "log",
                                         .example = "run.clog2",
                                         .for_several = "clog2_join merges several"};
    struct invocation call = invocation_of(&syntax, argc, argv);
    invocation_next(&call);
    invocation_settle(&call);
    return call.operands[0];
}

/* MPE's Java tools drop a last block that is not of full size. */
static bool last_block_is_short(const struct clog2_reader *at_end)
{
    int64_t size = at_end->preamble.block_size;
    int64_t last = (clog2_reader_offset(at_end) - CLOG2_PREAMBLE_SIZE) / size;
    return at_end->file.size < CLOG2_PREAMBLE_SIZE + (last + 1) * size;
}

static bool examine(struct clog2_reader *reader, struct faults *faults, struct error *err)
{
    faults->lacks_comms = !reader->has_table;
    struct progress progress = progress_start("Reading");
    bool is_read = clog2_reader_complete_comms(reader, &faults->lacks_comms, &progress, err);
    progress_clear(&progress);
    if (!is_read)
        return false;
    faults->has_no_end = reader->state == CLOG2_CUT;
    faults->has_short_block = !faults->has_no_end && last_block_is_short(reader);
    clog2_reader_rewind(reader);
    return true;
}

static void print_changes(struct output *out, const struct clog2_preamble *before,
                          struct faults faults, const struct clog2_copy *copy)
{
    output_format(out, "Repaired, with all %" PRId64 " whole records:\n", copy->records);
    if (faults.has_no_end)
        output_text(out, "  added the end of the log\n");
    if (faults.has_short_block)
        output_text(out, "  filled up the last block\n");
    if (faults.lacks_comms)
        output_text(out, "  completed the communicator table\n");
    if (copy->added_definitions > 0)
        output_format(out, "  defined %" PRId64 " of MPE's standard states and events\n",
                      copy->added_definitions);
    if (!before->is_finalized || !before->is_big_endian)
        output_text(out, "  made it finalised and big-endian\n");
}

static bool repair(struct clog2_stream *stream, struct output *out, struct error *err)
{
    struct clog2_reader *reader = &stream->current->reader;
    struct faults faults;
    if (!examine(reader, &faults, err))
        return false;
    if (!faults.has_no_end && !faults.lacks_comms && !faults.has_short_block) {
        clog2_print_preamble(out, &reader->preamble);
        clog2_print_comms(out, &reader->comms);
        output_text(out, "The log is sound, and was left as it is.\n");
        return true;
    }
    /* Renaming would replace even a file that its owner has protected. */
    if (access(reader->path, W_OK) != 0)
        return error_set(err, "%s: needs repair, but: %s; clog2_join -o writes a mended copy",
                         reader->path, strerror(errno));
    struct clog2_copy copy = {.path = reader->path, .comms = &reader->comms, .is_in_place = true};
    if (!clog2_copy_stream(&copy, stream, err))
        return false;
    clog2_print_preamble(out, &copy.preamble);
    clog2_print_comms(out, &reader->comms);
    print_changes(out, &reader->preamble, faults, &copy);
    return true;
}

/* The parts stay, for their job may still be writing them. */
static bool merge_parts(struct clog2_stream *stream, const char *merged, struct output *out,
                        struct error *err)
{
    struct clog2_copy copy = {
        .path = merged, .comms = clog2_stream_comms(stream), .is_in_place = true};
    if (access(merged, F_OK) == 0 && access(merged, W_OK) != 0)
        return error_set(err, "%s: %s; clog2_join -o merges its parts into another file", merged,
                         strerror(errno));
    if (!clog2_copy_stream(&copy, stream, err))
        return false;
    clog2_print_preamble(out, &copy.preamble);
    clog2_print_comms(out, copy.comms);
    output_format(out, "Merged %" PRId64 " records of %zu part%s into ", copy.records,
                  stream->source_count, stream->source_count > 1 ? "s" : "");
    output_safe_text(out, merged);
    output_text(
        out,
        ".\nRemove the parts once their job has ended; until then they are read in its stead.\n");
    return true;
}

int main(int argc, char **argv)
{
    const char *path = parse_options(argc, argv);
    output_files_guard();
    struct output out = {.stream = stdout};
    struct clog2_inputs inputs;
    struct clog2_stream stream = {0};
    struct error err;
    bool ok = clog2_inputs_find(&inputs, &path, 1, &err) &&
              clog2_stream_open_inputs(&stream, &inputs, &err) &&
              (inputs.merged ? merge_parts(&stream, inputs.merged, &out, &err)
                             : repair(&stream, &out, &err));
    if (!ok)
        command_report("%s", err.text);
    clog2_stream_close(&stream);
    clog2_inputs_free(&inputs);
    output_close(&out);
    return command_finish(ok ? EXIT_OK : EXIT_FAILED);
}
