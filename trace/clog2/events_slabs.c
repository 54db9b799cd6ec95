/* Cuts CLOG2 into slabs. A merged log is cut between blocks, and a slab's reader seeks there. The
 * order of several files is known only by merging them, so they are cut by time. */
#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"
#include "trace/clog2/events_reader.h"

enum { FEWEST_BLOCKS_A_SLAB = 2, RECENT_ID_COUNT = 1024, SKIMMED_AT_ONCE = 256 };

static const struct clog2_reader *largest_file(const struct event_log *log)
{
    const struct clog2_stream *stream = &((const struct clog2_events *)log->reader)->stream;
    const struct clog2_reader *largest = &stream->sources[0].reader;
    for (size_t i = 1; i < stream->source_count; i++)
        if (stream->sources[i].reader.file.size > largest->file.size)
            largest = &stream->sources[i].reader;
    return largest;
}

static int64_t block_count(const struct clog2_reader *file)
{
    return (file->preamble.table_offset - CLOG2_PREAMBLE_SIZE) / file->preamble.block_size;
}

/* A local file's times depend on earlier shifts, and one without a table may end anywhere. */
static bool can_seek(const struct event_log *log, size_t slab_count)
{
    const struct clog2_events *events = log->reader;
    const struct clog2_reader *file = largest_file(log);
    return events->stream.source_count == 1 && file->has_table && !file->adjusts &&
           block_count(file) >= FEWEST_BLOCKS_A_SLAB * (int64_t)slab_count;
}

static struct log_extent measure(struct event_log *log, size_t slab_count)
{
    const struct clog2_stream *stream = &((const struct clog2_events *)log->reader)->stream;
    struct log_extent extent = {.timelines = stream->preamble.world_size,
                                .can_seek = can_seek(log, slab_count)};
    for (size_t i = 0; i < stream->source_count; i++)
        extent.drawable_bytes += stream->sources[i].reader.file.size;
    return extent;
}

/* The time of the next event at or after the offset; that of the last one, if there is none. */
static void read_on_to(struct clog2_reader *reader, int64_t offset, double *time)
{
    struct error ignored;
    for (struct clog2_record record; clog2_reader_next(reader, &record, &ignored);) {
        if (!clog2_is_event_or_message(&record) || !clog2_has_valid_time(&record))
            continue;
        *time = record.time;
        if (record.offset >= offset)
            return;
    }
}

static bool cut(struct event_log *log, const double *shares, struct log_cut *cuts, size_t count)
{
    const struct clog2_reader *file = largest_file(log);
    bool seeks = can_seek(log, count + 1);
    struct clog2_reader reader;
    bool is_cut = clog2_reader_open_twin(&reader, file, &(struct error){""});
    double time = NAN;
    int64_t block = 0;
    for (size_t i = 0; is_cut && i < count; i++) {
        int64_t offset = (int64_t)(shares[i] * (double)file->file.size);
        if (seeks) {
            int64_t wanted = (int64_t)(shares[i] * (double)block_count(file));
            block = wanted > block ? wanted : block + 1;
            offset = CLOG2_PREAMBLE_SIZE + block * file->preamble.block_size;
            clog2_reader_confine(&reader, offset, 0);
        }
        read_on_to(&reader, offset, &time);
        cuts[i] = (struct log_cut){time, seeks ? offset : 0};
        is_cut = !isnan(time);
    }
    clog2_reader_close(&reader);
    return is_cut;
}

/* The counting pass */

struct surveyor {
    struct event_log scratch; /* holds the lines that were met */
    struct clog2_lines lines;
    struct key_table ids;
    int64_t recent_ids[RECENT_ID_COUNT]; /* counted from 1, as unsigned numbers */
};

static inline bool is_recent_id(const struct surveyor *surveyor, int32_t id)
{
    return surveyor->recent_ids[(uint32_t)id % RECENT_ID_COUNT] == (int64_t)(uint32_t)id + 1;
}

static inline bool meets_new_id(struct surveyor *surveyor, int32_t id)
{
    if (is_recent_id(surveyor, id))
        return false;
    struct key key = {.c = (uint32_t)id};
    surveyor->recent_ids[key.c % RECENT_ID_COUNT] = (int64_t)key.c + 1;
    size_t count = surveyor->ids.count;
    key_table_must_put(&surveyor->ids, key, 0);
    return surveyor->ids.count > count;
}

/* Returns whether it is a novelty. It skips what clog2_take_record does. */
static inline bool survey_record(struct surveyor *surveyor, const struct clog2_record *record,
                                 struct balances *balances)
{
    if (!clog2_is_event_or_message(record))
        return clog2_is_definition(record) || record->type == CLOG2_COMM;
    if (!clog2_has_valid_time(record))
        return false;
    struct endpoint own = {record->comm, record->rank};
    size_t line_count = surveyor->scratch.definitions.line_count;
    bool is_new_line = clog2_line_of(&surveyor->lines, own, record->thread) == line_count;
    if (record->type != CLOG2_MESSAGE)
        return meets_new_id(surveyor, record->event) || is_new_line;
    struct event event;
    if (clog2_take_message(record, &event))
        balances_count(balances, own, &event);
    return is_new_line;
}

static void count_plain_messages(const uint8_t *const *records, size_t count,
                                 struct balances *balances)
{
    for (size_t i = 0; i < count; i++) {
        struct clog2_record record;
        struct event event;
        clog2_decode_header(&record, records[i], true);
        if (clog2_has_valid_time(&record) && clog2_take_plain_message(records[i], &event))
            balances_count(balances, (struct endpoint){record.comm, record.rank}, &event);
    }
}

/* Passes over bare events and messages that are no novelties, and returns whether more may follow.
 * Nothing foretells which of the two is next, so messages are set aside without a branch. */
static bool skim(struct surveyor *surveyor, struct clog2_reader *reader, struct balances *balances)
{
    const uint8_t *end;
    const uint8_t *at = clog2_reader_plain_bytes(reader, SKIMMED_AT_ONCE, &end);
    if (!at)
        return false;
    const uint8_t *messages[SKIMMED_AT_ONCE];
    size_t count = 0;
    while (at < end) {
        struct clog2_record record;
        clog2_decode_header(&record, at, true);
        int32_t type = clog2_load_i32(at + CLOG2_TYPE_AT, true);
        size_t is_message = type == CLOG2_MESSAGE;
        size_t is_old_call = (size_t)(type == CLOG2_BARE) &
                             is_recent_id(surveyor, clog2_load_i32(at + CLOG2_HEADER_SIZE, true));
        if (is_message + is_old_call == 0 ||
            clog2_recent_line(&surveyor->lines, (struct endpoint){record.comm, record.rank},
                              record.thread) == KEY_ABSENT)
            break;
        messages[count] = at;
        count += is_message;
        at += clog2_record_size(CLOG2_BARE) +
              is_message * (clog2_record_size(CLOG2_MESSAGE) - clog2_record_size(CLOG2_BARE));
    }
    count_plain_messages(messages, count, balances);
    clog2_reader_skip_to(reader, at);
    return at >= end;
}

static void keep(struct novelties *novelties, const struct clog2_record *record)
{
    must_reserve(novelties->bytes, novelties->room, novelties->size + sizeof *record);
    memcpy(novelties->bytes + novelties->size, record, sizeof *record);
    novelties->size += sizeof *record;
}

static bool survey(struct event_log *log, int64_t from, int64_t to, struct balances *balances,
                   struct novelties *novelties, struct error *err)
{
    struct surveyor *surveyor = must_allocate(1, sizeof *surveyor);
    struct clog2_reader reader;
    if (clog2_reader_open_twin(&reader, largest_file(log), err)) {
        clog2_lines_init(&surveyor->lines, &surveyor->scratch, reader.preamble.world_size,
                         reader.preamble.thread_count);
        clog2_reader_confine(&reader, from, to);
        for (struct clog2_record record = {0}; clog2_reader_next(&reader, &record, err);) {
            if (survey_record(surveyor, &record, balances))
                keep(novelties, &record);
            while (skim(surveyor, &reader, balances))
                continue;
        }
    }
    bool surveyed = reader.state != CLOG2_FAILED;
    clog2_reader_close(&reader);
    clog2_lines_free(&surveyor->lines);
    definitions_free(&surveyor->scratch.definitions);
    remarks_free(&surveyor->scratch.remarks);
    key_table_free(&surveyor->ids);
    free(surveyor);
    return surveyed;
}

/* Returns whether it may have been news. */
static bool learn_record(struct event_log *log, const struct clog2_record *record)
{
    const struct clog2_events *events = log->reader;
    struct event event;
    uint8_t cargo[CLOG2_CARGO_SIZE];
    bool has_old_meaning =
        record->type == CLOG2_MESSAGE || (clog2_is_event_or_message(record) &&
                                          mpe_recall(&events->categories, record->event, &event));
    size_t line_count = log->definitions.line_count;
    clog2_take_record(log, record, &event, cargo);
    return !has_old_meaning || log->definitions.line_count > line_count;
}

static void learn(struct event_log *log, struct novelties *novelties)
{
    size_t size = novelties->size;
    novelties->size = 0;
    struct clog2_record record;
    for (size_t at = 0; at < size; at += sizeof record) {
        memcpy(&record, novelties->bytes + at, sizeof record);
        if (learn_record(log, &record))
            keep(novelties, &record);
    }
}

static void confine(struct event_log *log, int64_t from, int64_t to)
{
    struct clog2_events *events = log->reader;
    clog2_reader_confine(&events->stream.current->reader, from, to);
}

const struct log_splitter clog2_splitter = {measure, cut, survey, learn, confine};
