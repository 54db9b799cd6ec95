#include "trace/clog/events.h"

#include <stdlib.h>

#include "common/cursor.h"
#include "common/file_kind.h"
#include "common/key_table.h"
#include "common/memory.h"
#include "trace/clog/records.h"
#include "trace/mpe_categories.h"

enum { EVENT_ID_NONE = 0, EVENT_ID_SEND = -101, EVENT_ID_RECEIVE = -102, EVENT_ID_CONSTANT = -201 };
enum { TEXT_SIZE = 16, COLOR_SIZE = 24 };

/* The format has no solo range, so every ID from 500 on may be one of a pair. */
static const struct mpe_numbering numbering = {
    .ranges = {[KNOWN_STATES] = {1, 180}, [USER_STATES] = {500, 30}, [USER_SOLOS] = {INT32_MAX, 0}},
};

struct reader {
    const char *path;
    struct input_file file;
    struct clog_walk walk, scout;
    struct mpe_categories categories;
    struct key_table lines; /* by rank */
    bool has_ended;
};

static const char *text_of(char *out, const uint8_t *field, size_t size)
{
    memcpy(out, field, size);
    out[size] = '\0';
    return out;
}

static uint32_t line_of(struct event_log *log, int32_t rank)
{
    struct reader *reader = log->reader;
    struct key key = {.a = (uint32_t)rank};
    uint32_t place = key_table_find(&reader->lines, key);
    if (place == KEY_ABSENT) {
        struct line_definition line = {.id = rank, .world_rank = rank, .endpoint = {0, rank}};
        place = define_line(&log->definitions, line);
        key_table_must_put(&reader->lines, key, place);
    }
    return place;
}

/* Its data is the peer, and its text "TAG SIZE". */
static bool decode_message(struct event_log *log, const uint8_t *body, struct event *event)
{
    char text[TEXT_SIZE + 1];
    char *tag_end;
    long long tag = strtoll(text_of(text, body + 16, TEXT_SIZE), &tag_end, 10);
    if (tag_end == text || tag < INT32_MIN || tag > INT32_MAX) {
        remark(&log->remarks, "Skipped messages without a tag", 1);
        return false;
    }
    event->kind = load_i32(body) == EVENT_ID_SEND ? EVENT_SEND : EVENT_RECEIVE;
    event->peer = (struct endpoint){0, load_i32(body + 4)};
    event->tag = (int32_t)tag;
    event->size = strtoll(tag_end, NULL, 10);
    return true;
}

static bool decode_raw(struct event_log *log, const struct clog_record *record, struct event *event)
{
    struct reader *reader = log->reader;
    int32_t id = load_i32(record->body);
    if (id == EVENT_ID_NONE || id == EVENT_ID_CONSTANT)
        return false;
    *event = (struct event){.time = record->time, .line = line_of(log, record->rank)};
    if (id == EVENT_ID_SEND || id == EVENT_ID_RECEIVE)
        return decode_message(log, record->body, event);
    return mpe_interpret(&reader->categories, id, event);
}

/* Whether the record gave an event. */
static bool decode(struct event_log *log, const struct clog_record *record, struct event *event)
{
    struct reader *reader = log->reader;
    const uint8_t *body = record->body;
    char name[TEXT_SIZE + 1];
    char color[COLOR_SIZE + 1];
    switch (record->type) {
    case CLOG_RAW:
        return decode_raw(log, record, event);
    case CLOG_STATE_DEFINITION:
        mpe_describe_state(&reader->categories, load_i32(body + 4), load_i32(body + 8),
                           (struct mpe_description){text_of(name, body + 40, TEXT_SIZE),
                                                    text_of(color, body + 16, COLOR_SIZE), ""});
        return false;
    case CLOG_EVENT_DEFINITION:
        mpe_describe_solo(&reader->categories, load_i32(body),
                          (struct mpe_description){text_of(name, body + 8, TEXT_SIZE), "", ""});
        return false;
    case CLOG_MESSAGE:
    case CLOG_COLLECTIVE:
        remark(&log->remarks, "Skipped records of a type that MPE does not draw", 1);
        return false;
    case CLOG_END_OF_LOG:
        reader->has_ended = true;
        remark(&log->remarks, REMARK_CUT_SHORT, reader->walk.is_cut);
        mpe_categories_finish(&reader->categories);
        return false;
    default:
        return false;
    }
}

/* Damage ends it silently: the main walk will get there, and say so. */
static bool look_ahead(struct event_log *log)
{
    struct reader *reader = log->reader;
    struct clog_record record;
    struct error ignored;
    if (!clog_walk_next(&reader->scout, &record, &ignored))
        return false;
    if (record.type == CLOG_RAW)
        mpe_foresee_use(&reader->categories, load_i32(record.body));
    else if (record.type == CLOG_EVENT_DEFINITION)
        mpe_foresee_solo(&reader->categories, load_i32(record.body));
    else if (record.type == CLOG_STATE_DEFINITION)
        mpe_foresee_state(&reader->categories, load_i32(record.body + 4),
                          load_i32(record.body + 8));
    return record.type != CLOG_END_OF_LOG;
}

static bool open_log(struct event_log *log, const char *const *paths, size_t path_count,
                     struct error *err)
{
    struct reader *reader = log->reader = must_allocate(1, sizeof *reader);
    reader->path = paths[0];
    if (!input_file_open(&reader->file, reader->path, err))
        return error_prefix(err, "%s", reader->path);
    if (path_count > 1)
        return error_set(err, "%s: a CLOG 1 log holds a whole run; convert one at a time",
                         reader->path);
    clog_walk_start(&reader->walk, &reader->file);
    clog_walk_start(&reader->scout, &reader->file);
    mpe_categories_init(&reader->categories, log, numbering, look_ahead);
    return true;
}

static bool read_events(struct event_log *log, struct event *events, size_t room, size_t *count,
                        struct error *err)
{
    struct reader *reader = log->reader;
    for (*count = 0; *count < room && !reader->has_ended;) {
        struct clog_record record;
        if (!clog_walk_next(&reader->walk, &record, err))
            return error_prefix(err, "%s", reader->path);
        log->record_bytes += (int64_t)record.size;
        *count += decode(log, &record, &events[*count]);
    }
    bool is_read = reader->has_ended || reader->walk.offset > reader->file.size;
    log->progress = is_read ? 1 : (double)reader->walk.offset / (double)reader->file.size;
    return true;
}

static void close_log(struct event_log *log)
{
    struct reader *reader = log->reader;
    key_table_free(&reader->lines);
    mpe_categories_free(&reader->categories);
    clog_walk_free(&reader->walk);
    clog_walk_free(&reader->scout);
    input_file_close(&reader->file);
    free(reader);
}

static bool recognises(const uint8_t *start, size_t size)
{
    return file_kind_of(start, size) == FILE_KIND_CLOG;
}

const struct log_format clog_format = {"CLOG", recognises, open_log, read_events, close_log, NULL};
