#include "trace/clog2/events.h"

#include <stdlib.h>

#include "common/file_kind.h"
#include "common/memory.h"
#include "trace/clog2/events_reader.h"
#include "trace/mpe_states.h"

static bool recognises(const uint8_t *start, size_t size)
{
    return file_kind_of(start, size) == FILE_KIND_CLOG2;
}

static struct mpe_numbering numbering_of(const struct clog2_preamble *preamble)
{
    return (struct mpe_numbering){
        .ranges = {[KNOWN_STATES] = {preamble->known_event_start, preamble->known_state_count},
                   [USER_STATES] = {preamble->user_event_start, preamble->user_state_count},
                   [KNOWN_SOLOS] = {preamble->known_solo_start, preamble->known_solo_count},
                   [USER_SOLOS] = {preamble->user_solo_start, preamble->user_solo_count}},
        .is_standard = preamble->known_event_start == MPE_FIRST_STATE_EVENT &&
                       preamble->known_solo_start == MPE_FIRST_SOLO_EVENT &&
                       preamble->user_event_start >= 2 * MPE_STATE_COUNT,
        .has_wrappers = preamble->known_solo_count > 0,
    };
}

static void foresee(struct mpe_categories *categories, const struct clog2_record *record)
{
    if (clog2_is_event(record))
        mpe_foresee_use(categories, record->event);
    else if (record->type == CLOG2_STATE_DEFINITION)
        mpe_foresee_state(categories, record->definition.event, record->definition.end_event);
    else if (record->type == CLOG2_EVENT_DEFINITION)
        mpe_foresee_solo(categories, record->definition.event);
}

/* Damage ends it silently: the main stream will get there, and say so. */
static bool look_ahead(struct event_log *log)
{
    struct clog2_events *reader = log->reader;
    struct clog2_record record;
    struct error ignored;
    if (reader->scouted_files > 0) {
        if (clog2_reader_next(&reader->scout, &record, &ignored)) {
            foresee(&reader->categories, &record);
            return true;
        }
        if (reader->scouted_files == reader->stream.source_count)
            return false;
        clog2_reader_close(&reader->scout);
    }
    const struct clog2_reader *next = &reader->stream.sources[reader->scouted_files++].reader;
    return clog2_reader_open_twin(&reader->scout, next, &ignored) ||
           reader->scouted_files < reader->stream.source_count;
}

static void begin(struct event_log *log, size_t path_count)
{
    struct clog2_events *reader = log->reader;
    for (size_t i = 0; path_count > 1 && i < reader->stream.source_count; i++)
        remark(&log->remarks,
               "Logs of whole runs among the inputs, overlaid with their clocks as they are",
               reader->stream.sources[i].reader.preamble.is_finalized);
    const struct clog2_preamble *preamble = &reader->stream.preamble;
    mpe_categories_init(&reader->categories, log, numbering_of(preamble), look_ahead);
    clog2_lines_init(&reader->lines, log, preamble->world_size, preamble->thread_count);
}

static bool open_log(struct event_log *log, const char *const *paths, size_t path_count,
                     struct error *err)
{
    struct clog2_events *reader = log->reader = must_allocate(1, sizeof *reader);
    if (!clog2_stream_open(&reader->stream, paths, path_count, err))
        return false;
    begin(log, path_count);
    return true;
}

static bool open_inputs(struct event_log *log, const char *const *paths, size_t path_count,
                        struct error *err)
{
    (void)paths;
    (void)path_count;
    const struct clog2_inputs *inputs = ((const struct clog2_inputs_format *)log->format)->inputs;
    struct clog2_events *reader = log->reader = must_allocate(1, sizeof *reader);
    if (!clog2_stream_open_inputs(&reader->stream, inputs, err))
        return false;
    remark(&log->remarks, "Ranks whose parts are still to be copied from MPE_TMPDIR",
           inputs->missing_ranks);
    begin(log, inputs->count);
    return true;
}

static void take_definition(struct clog2_events *reader, const struct clog2_record *record)
{
    const struct clog2_definition *definition = &record->definition;
    struct mpe_description description = {definition->name, definition->color, definition->format};
    if (record->type == CLOG2_STATE_DEFINITION)
        mpe_describe_state(&reader->categories, definition->event, definition->end_event,
                           description);
    else
        mpe_describe_solo(&reader->categories, definition->event, description);
}

/* Takes the records that give no event. */
static void take_rare_record(struct event_log *log, const struct clog2_record *record)
{
    struct clog2_events *reader = log->reader;
    if (clog2_is_definition(record))
        take_definition(reader, record);
    else if (record->type == CLOG2_COMM && record->created.comm != CLOG2_NO_COMM)
        clog2_lines_introduce(&reader->lines,
                              (struct endpoint){record->created.comm, record->created.rank},
                              record->created.world_rank);
    else if (record->type == CLOG2_COLLECTIVE)
        remark(&log->remarks, "Skipped records of a type that MPE does not draw", 1);
}

static bool decode_message(struct event_log *log, const struct clog2_record *record,
                           struct event *event)
{
    if (clog2_take_message(record, event))
        return true;
    remark(&log->remarks, "Skipped messages that are neither sent nor received", 1);
    return false;
}

static bool decode_call(struct clog2_events *reader, const struct clog2_record *record,
                        struct event *event, uint8_t *cargo)
{
    bool has_cargo = record->type == CLOG2_CARGO;
    event->info = has_cargo ? memcpy(cargo, record->cargo, CLOG2_CARGO_SIZE) : NULL;
    event->info_size = has_cargo ? CLOG2_CARGO_SIZE : 0;
    return mpe_interpret(&reader->categories, record->event, event);
}

bool clog2_take_record(struct event_log *log, const struct clog2_record *record,
                       struct event *event, uint8_t *cargo)
{
    struct clog2_events *reader = log->reader;
    if (!clog2_is_event_or_message(record)) {
        take_rare_record(log, record);
        return false;
    }
    if (!clog2_has_valid_time(record)) {
        remark(&log->remarks, "Skipped events without a valid time", 1);
        return false;
    }
    event->time = record->time;
    event->line = clog2_line_of(&reader->lines, (struct endpoint){record->comm, record->rank},
                                record->thread);
    return record->type == CLOG2_MESSAGE ? decode_message(log, record, event)
                                         : decode_call(reader, record, event, cargo);
}

/* Most of a merged log is bare events and messages of IDs and lines that were met before. With
 * nothing else to handle, their loop stays in registers. Returns how many events it gave. */
static __attribute__((noinline)) size_t take_usual_records(struct clog2_events *reader,
                                                           struct event *events, size_t room)
{
    struct clog2_reader *file = &reader->stream.current->reader;
    const uint8_t *end;
    const uint8_t *at = clog2_reader_plain_bytes(file, room, &end);
    if (!at || reader->stream.source_count > 1)
        return 0;
    struct event *event = events;
    for (; at < end; event++) {
        struct clog2_record record;
        clog2_decode_header(&record, at, true);
        event->time = record.time;
        event->line = clog2_recent_line(&reader->lines, (struct endpoint){record.comm, record.rank},
                                        record.thread);
        if (event->line == KEY_ABSENT || !clog2_has_valid_time(&record))
            break;
        int32_t type = clog2_load_i32(at + CLOG2_TYPE_AT, true);
        if (type == CLOG2_BARE) {
            event->info_size = 0;
            if (!mpe_recall(&reader->categories, clog2_load_i32(at + CLOG2_HEADER_SIZE, true),
                            event))
                break;
            at += clog2_record_size(CLOG2_BARE);
        } else if (type == CLOG2_MESSAGE && clog2_take_plain_message(at, event)) {
            at += clog2_record_size(CLOG2_MESSAGE);
        } else {
            break;
        }
    }
    clog2_reader_skip_to(file, at);
    return (size_t)(event - events);
}

/* Measuring looks at every file, so the more there are, the rarer it is. */
static void note_progress(struct event_log *log, size_t new_events)
{
    struct clog2_events *reader = log->reader;
    reader->events_since_progress += new_events;
    if (reader->events_since_progress < 64 * reader->stream.source_count && !reader->has_ended)
        return;
    reader->events_since_progress = 0;
    log->progress = clog2_stream_progress(&reader->stream);
    log->record_bytes = clog2_stream_record_bytes(&reader->stream);
}

static bool read_events(struct event_log *log, struct event *events, size_t room, size_t *count,
                        struct error *err)
{
    struct clog2_events *reader = log->reader;
    struct clog2_record record;
    size_t given = 0;
    *count = 0;
    if (reader->has_ended)
        return true;
    must_reserve(reader->cargoes, reader->cargo_room, room);
    while ((given += take_usual_records(reader, &events[given], room - given)) < room &&
           clog2_stream_next(&reader->stream, &record, err))
        given += clog2_take_record(log, &record, &events[given], reader->cargoes[given]);
    if (reader->stream.failed)
        return false;
    reader->has_ended = given < room;
    if (reader->has_ended && reader->stream.current->reader.state != CLOG2_PAUSED) {
        int64_t parts = (int64_t)reader->stream.cut_part_count;
        remark(&log->remarks, REMARK_CUT_SHORT, (int64_t)reader->stream.cut_count - parts);
        remark(&log->remarks, "Parts whose process has not finished", parts);
        mpe_categories_finish(&reader->categories);
    }
    note_progress(log, given);
    *count = given;
    return true;
}

static void close_log(struct event_log *log)
{
    struct clog2_events *reader = log->reader;
    clog2_stream_close(&reader->stream);
    if (reader->scouted_files > 0)
        clog2_reader_close(&reader->scout);
    mpe_categories_free(&reader->categories);
    clog2_lines_free(&reader->lines);
    free(reader->cargoes);
    free(reader);
}

const struct log_format clog2_format = {"CLOG2",     recognises, open_log,
                                        read_events, close_log,  &clog2_splitter};

struct clog2_inputs_format clog2_format_for(const struct clog2_inputs *inputs)
{
    struct clog2_inputs_format special = {clog2_format, inputs};
    special.format.open = open_inputs;
    return special;
}
