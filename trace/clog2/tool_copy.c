#include "trace/clog2/tool_copy.h"

#include "common/bounds.h"
#include "common/command.h"
#include "common/progress.h"
#include "trace/clog2/tool_meanings.h"
#include "trace/clog2/writer.h"

enum { RECORDS_A_REPORT = 1 << 16, MOST_USER_EVENTS = 1 << 16 };

struct copier {
    struct clog2_copy *copy;
    struct clog2_stream *stream;
    struct clog2_writer writer;
    struct clog2_meanings meanings;
    struct progress progress;
    double last_time;
    bool has_warned;
};

/* Event numbers are not renumbered, so two programs can mean different things by one. */
static void warn_of_clash(struct copier *copier, const struct clog2_definition *later)
{
    const struct clog2_meaning *earlier = clog2_meaning_of(&copier->meanings, later->event);
    if (copier->has_warned || copier->stream->source_count == 1 || !earlier->is_from_log ||
        strcmp(earlier->definition.name, later->name) == 0)
        return;
    progress_clear(&copier->progress);
    command_report("warning: %s: calls event %d \"%s\", which was \"%s\" before; converters take "
                   "the last name for both",
                   copier->stream->current->reader.path, later->event, later->name,
                   earlier->definition.name);
    copier->has_warned = true;
}

static bool next_record(struct copier *copier, struct clog2_record *record, struct error *err)
{
    struct clog2_retimer *retimer = copier->copy->retimer;
    return retimer ? clog2_retimer_next(retimer, copier->stream, record, err)
                   : clog2_stream_next(copier->stream, record, err);
}

static bool copy_records(struct copier *copier, struct error *err)
{
    for (struct clog2_record record; next_record(copier, &record, err);) {
        if (clog2_is_event(&record)) {
            clog2_meaning_of(&copier->meanings, record.event); /* notes that it is in use */
        } else if (clog2_is_definition(&record)) {
            warn_of_clash(copier, &record.definition);
            clog2_meanings_learn(&copier->meanings, &record);
        }
        if (!clog2_writer_add(&copier->writer, &record, err))
            return false;
        copier->last_time = record.time;
        if (++copier->copy->records % RECORDS_A_REPORT == 0)
            progress_show(&copier->progress, clog2_stream_progress(copier->stream));
    }
    return !copier->stream->failed;
}

/* MPE's converter gives up at an event that is neither defined nor counted in the preamble. */
static void count_in_preamble(struct clog2_preamble *preamble, int32_t event)
{
    int64_t solo = (int64_t)event - preamble->user_solo_start;
    int64_t paired = (int64_t)event - preamble->user_event_start;
    if (solo >= 0 && solo < MOST_USER_EVENTS)
        preamble->user_solo_count = max_int(preamble->user_solo_count, (int)solo + 1);
    else if (solo < 0 && paired >= 0 && paired < MOST_USER_EVENTS)
        preamble->user_state_count = max_int(preamble->user_state_count, (int)paired / 2 + 1);
}

static bool add_lost_definitions(struct copier *copier, struct error *err)
{
    for (size_t i = 0; i < copier->meanings.count; i++) {
        const struct clog2_meaning *meaning = &copier->meanings.items[i];
        if (meaning->role == CLOG2_UNDEFINED)
            count_in_preamble(&copier->writer.preamble, meaning->event);
        if (meaning->is_from_log || meaning->role == CLOG2_UNDEFINED ||
            meaning->role == CLOG2_ENDS_STATE)
            continue;
        struct clog2_record record = {
            .time = copier->last_time,
            .type = meaning->role == CLOG2_SOLO ? CLOG2_EVENT_DEFINITION : CLOG2_STATE_DEFINITION,
            .definition = meaning->definition,
        };
        if (!clog2_writer_add(&copier->writer, &record, err))
            return false;
        copier->copy->added_definitions++;
    }
    return true;
}

static bool write_log(struct copier *copier, struct output_file *file, struct error *err)
{
    if (!clog2_writer_open(&copier->writer, file, &copier->stream->preamble, err) ||
        !copy_records(copier, err) ||
        (copier->stream->cut_count > 0 && !add_lost_definitions(copier, err)) ||
        !clog2_writer_finish(&copier->writer, copier->copy->comms, err))
        return false;
    return (!copier->copy->is_in_place || output_file_sync(file, err)) &&
           output_file_commit(file, err);
}

bool clog2_copy_stream(struct clog2_copy *copy, struct clog2_stream *stream, struct error *err)
{
    struct output_file file;
    if (!(copy->is_in_place ? output_file_open_in_place : output_file_open)(&file, copy->path, err))
        return error_prefix(err, "%s", copy->path);
    struct copier copier = {
        .copy = copy,
        .stream = stream,
        .meanings = {.preamble = &stream->preamble},
        .progress = progress_start("Writing"),
    };
    bool ok = write_log(&copier, &file, err);
    if (!ok && !stream->failed)
        error_format_prefix(err, "%s", copy->path);
    copy->preamble = copier.writer.preamble;
    progress_clear(&copier.progress);
    clog2_meanings_free(&copier.meanings);
    clog2_writer_close(&copier.writer);
    output_file_close(&file);
    return ok;
}
