#include "trace/clog2/reader.h"

#include <stdlib.h>

/* The window */

static int64_t block_end(const struct clog2_reader *reader)
{
    return reader->block_offset + reader->preamble.block_size;
}

static void move_to_block(struct clog2_reader *reader, int64_t offset)
{
    reader->block_offset = offset;
    reader->limit = 0;
    int64_t place = offset - reader->window_offset;
    if (place >= 0 && place <= (int64_t)reader->window_size) {
        reader->at = (size_t)place;
    } else {
        reader->window_offset = offset;
        reader->at = reader->window_size = 0;
    }
}

static bool read_window(const struct clog2_reader *reader, struct error *err)
{
    if (reader->part)
        return clog2_snapshot_read(reader->part, reader->window_offset, reader->window,
                                   reader->window_size, err);
    struct input_file file = reader->file;
    bool reopens = file.descriptor < 0;
    if (reopens && !input_file_open(&file, reader->path, err))
        return false;
    bool ok =
        input_file_read(&file, reader->window_offset, reader->window, reader->window_size, err);
    if (reopens)
        input_file_close(&file);
    return ok;
}

/* Makes the window hold the next record, or all that is left of the file. */
static bool fill_window(struct clog2_reader *reader, struct error *err)
{
    int64_t offset = clog2_reader_offset(reader);
    int64_t left = reader->file.size - offset;
    size_t held = reader->window_size - reader->at;
    if (held >= CLOG2_LARGEST_RECORD || (int64_t)held >= left)
        return true;
    reader->window_offset = offset;
    reader->window_size = left < (int64_t)reader->window_room ? (size_t)left : reader->window_room;
    reader->at = 0;
    if (read_window(reader, err))
        return true;
    reader->window_size = 0;
    return false;
}

/* Finalising */

static struct clog2_renumbering renumbering_of(const struct clog2_reader *reader, int32_t id)
{
    return (uint32_t)id < reader->renumbering_count ? reader->renumberings[id]
                                                    : (struct clog2_renumbering){id, id, id};
}

void clog2_reader_adjust(struct clog2_reader *reader, struct clog2_record *record)
{
    bool is_local = !reader->preamble.is_finalized;
    if (is_local && record->type == CLOG2_SHIFT) {
        reader->shift = record->shift;
        record->shift = -record->shift;
    }
    if (is_local)
        record->time += reader->shift;
    struct clog2_renumbering own = renumbering_of(reader, record->comm);
    record->comm = own.of_events;
    if (record->type == CLOG2_MESSAGE)
        record->message.comm =
            is_local ? own.of_peers : renumbering_of(reader, record->message.comm).itself;
    else if (record->type == CLOG2_COMM)
        record->created.comm = renumbering_of(reader, record->created.comm).itself;
}

static bool no_memory(const struct clog2_reader *reader, struct error *err)
{
    return error_set(err, "%s: out of memory", reader->path);
}

/* By the IDs in `all`, or without it by those in the file's own table. */
static bool renumber(struct clog2_reader *reader, struct clog2_comms *all, struct error *err)
{
    const struct clog2_comms *own = &reader->comms;
    struct clog2_renumbering *items =
        reallocarray(reader->renumberings, own->count + 1, sizeof *items);
    if (!items)
        return no_memory(reader, err);
    reader->renumberings = items;
    reader->renumbering_count = 0;
    for (size_t i = 0; i < own->count; i++) {
        int32_t id = own->items[i].id;
        if (all && !clog2_comms_unify(all, &own->items[i], &id))
            return no_memory(reader, err);
        items[i] = (struct clog2_renumbering){id, id, id};
        if (i >= 2 && own->items[i - 2].kind == CLOG2_KIND_INTER &&
            !reader->preamble.is_finalized) {
            items[i - 2].of_events = items[i - 1].itself;
            items[i - 2].of_peers = id;
        }
    }
    reader->renumbering_count = own->count;
    reader->adjusts = true;
    return true;
}

bool clog2_reader_unify(struct clog2_reader *reader, struct clog2_comms *all, struct error *err)
{
    return renumber(reader, all, err);
}

/* Records */

/* The recorder may reserve a file's bytes before it fills them. */
static bool is_unwritten(const struct clog2_reader *reader, const uint8_t *header)
{
    static const uint8_t zeros[CLOG2_HEADER_SIZE];
    return !reader->has_table && !reader->preamble.is_finalized &&
           memcmp(header, zeros, sizeof zeros) == 0;
}

static enum clog2_state refuse_overrun(const struct clog2_reader *reader, struct error *err)
{
    error_format_at(err, clog2_reader_offset(reader),
                    "a block of %d bytes ends without an end-of-block record; see clog2(5)",
                    reader->preamble.block_size);
    return CLOG2_FAILED;
}

static enum clog2_state refuse_type(const struct clog2_reader *reader, uint32_t type,
                                    struct error *err)
{
    error_format_at(err, clog2_reader_offset(reader), "no record has type %d; %s", (int32_t)type,
                    __builtin_bswap32(type) < CLOG2_TYPE_COUNT
                        ? "is_big_endian in the preamble seems to be wrong"
                        : "the file is damaged here, or its block_size is wrong");
    return CLOG2_FAILED;
}

/* Zeros read as the end of the log, which would silently lose every block after them. */
static enum clog2_state refuse_early_end(const struct clog2_reader *reader, struct error *err)
{
    error_format_at(
        err, clog2_reader_offset(reader),
        "the log seems to end here, but more blocks follow: the file is damaged; copy it again");
    return CLOG2_FAILED;
}

/* A file that still has its table was not cut short, so the blocks were followed wrongly. */
static enum clog2_state run_out(const struct clog2_reader *reader, struct error *err)
{
    if (!reader->has_table)
        return CLOG2_CUT;
    error_format_at(err, reader->preamble.table_offset,
                    "the blocks run past the communicator table; block_size seems to be wrong");
    return CLOG2_FAILED;
}

/* Decodes the next record of any type, without passing over it. */
static enum clog2_state peek(struct clog2_reader *reader, struct clog2_record *record,
                             struct error *err)
{
    if (reader->block_offset == reader->pause_offset)
        return CLOG2_PAUSED;
    if (!fill_window(reader, err))
        return CLOG2_FAILED;
    int64_t offset = clog2_reader_offset(reader);
    size_t held = reader->window_size - reader->at;
    size_t in_block = (size_t)(block_end(reader) - offset);
    if (reader->has_table && offset == reader->preamble.table_offset)
        return CLOG2_CUT;
    if (held < CLOG2_HEADER_SIZE)
        return run_out(reader, err);
    if (in_block < CLOG2_HEADER_SIZE)
        return refuse_overrun(reader, err);

    const uint8_t *bytes = reader->window + reader->at;
    uint32_t type = (uint32_t)clog2_load_i32(bytes + CLOG2_TYPE_AT, reader->preamble.is_big_endian);
    if (type >= CLOG2_TYPE_COUNT)
        return refuse_type(reader, type, err);
    size_t size = clog2_record_size((enum clog2_type)type);
    if (size > in_block)
        return refuse_overrun(reader, err);
    if (size > held || is_unwritten(reader, bytes))
        return run_out(reader, err);
    if (type == CLOG2_END_OF_LOG && reader->preamble.table_offset > block_end(reader))
        return refuse_early_end(reader, err);
    clog2_decode(record, bytes, reader->preamble.is_big_endian);
    record->offset = offset;
    reader->limit = reader->at + (held < in_block ? held : in_block);
    return type == CLOG2_END_OF_LOG ? CLOG2_ENDED : CLOG2_READING;
}

/* What follows the bytes of a part. */
static bool give_closing(struct clog2_reader *reader, struct clog2_record *record)
{
    const struct clog2_snapshot *part = reader->part;
    if (reader->closing_given == part->closing_count) {
        reader->state = part->has_ended ? CLOG2_ENDED : CLOG2_CUT;
        return false;
    }
    reader->state = CLOG2_READING;
    *record = part->closing[reader->closing_given++];
    if (reader->adjusts)
        clog2_reader_adjust(reader, record);
    return true;
}

bool clog2_reader_next_slowly(struct clog2_reader *reader, struct clog2_record *record,
                              struct error *err)
{
    if (reader->state != CLOG2_READING)
        return false;
    while ((reader->state = peek(reader, record, err)) == CLOG2_READING) {
        reader->at += clog2_record_size(record->type);
        if (record->type != CLOG2_END_OF_BLOCK) {
            if (reader->adjusts)
                clog2_reader_adjust(reader, record);
            return true;
        }
        reader->earlier_record_bytes = clog2_reader_record_bytes(reader);
        move_to_block(reader, block_end(reader));
    }
    reader->limit = 0;
    if (reader->state == CLOG2_FAILED)
        return error_prefix(err, "%s", reader->path);
    return reader->part && give_closing(reader, record);
}

int64_t clog2_reader_record_bytes(const struct clog2_reader *reader)
{
    return reader->earlier_record_bytes + clog2_reader_offset(reader) - reader->block_offset +
           (reader->state == CLOG2_ENDED ? CLOG2_HEADER_SIZE : 0);
}

void clog2_reader_rewind(struct clog2_reader *reader)
{
    reader->state = CLOG2_READING;
    reader->earlier_record_bytes = 0;
    reader->shift = 0;
    reader->closing_given = 0;
    move_to_block(reader, CLOG2_PREAMBLE_SIZE);
}

void clog2_reader_confine(struct clog2_reader *reader, int64_t from, int64_t to)
{
    clog2_reader_rewind(reader);
    if (from > 0)
        move_to_block(reader, from);
    reader->pause_offset = to;
}

/* Opening */

/* Damage ends the search quietly; whoever reads the records meets it in its place. */
static bool learn_comms(struct clog2_reader *reader, bool *added, struct progress *progress,
                        struct error *err)
{
    clog2_reader_rewind(reader);
    reader->adjusts = false;
    struct clog2_record record;
    for (size_t count = 0; clog2_reader_next(reader, &record, err); count++) {
        if (record.type == CLOG2_COMM && !clog2_comms_learn(&reader->comms, &record, added))
            return no_memory(reader, err);
        if (count % RECORDS_PER_PROGRESS == 0)
            progress_show(progress,
                          (double)clog2_reader_offset(reader) / (double)reader->file.size);
    }
    return reader->preamble.is_finalized || renumber(reader, NULL, err);
}

bool clog2_reader_complete_comms(struct clog2_reader *reader, bool *added,
                                 struct progress *progress, struct error *err)
{
    return learn_comms(reader, added, progress, err) && reader->state != CLOG2_FAILED;
}

static bool read_preamble_and_table(struct clog2_reader *reader, struct error *err)
{
    if (!input_file_open(&reader->file, reader->path, err))
        return false;
    uint8_t bytes[CLOG2_PREAMBLE_SIZE];
    size_t size =
        reader->file.size < CLOG2_PREAMBLE_SIZE ? (size_t)reader->file.size : sizeof bytes;
    return input_file_read(&reader->file, 0, bytes, size, err) &&
           clog2_preamble_decode(&reader->preamble, bytes, size, err) &&
           clog2_comms_read(&reader->comms, &reader->file, &reader->preamble, &reader->has_table,
                            err);
}

static bool prepare_comms(struct clog2_reader *reader, struct error *err)
{
    if (!reader->has_table)
        return learn_comms(reader, &(bool){false}, &(struct progress){0}, err);
    return reader->preamble.is_finalized || renumber(reader, NULL, err);
}

static struct clog2_reader new_reader(const char *path, size_t window_size)
{
    return (struct clog2_reader){
        .path = path,
        .state = CLOG2_FAILED,
        .file.descriptor = -1,
        .window_room = window_size > CLOG2_LARGEST_RECORD ? window_size : CLOG2_LARGEST_RECORD,
    };
}

static bool prepare(struct clog2_reader *reader, struct error *err)
{
    reader->window = malloc(reader->window_room);
    if (!reader->window)
        return no_memory(reader, err);
    if (!prepare_comms(reader, err))
        return false;
    clog2_reader_rewind(reader);
    return true;
}

bool clog2_reader_open_sparing(struct clog2_reader *reader, const char *path, size_t window_size,
                               bool stays_open, struct error *err)
{
    *reader = new_reader(path, window_size);
    if (!read_preamble_and_table(reader, err))
        return error_prefix(err, "%s", path);
    bool ok = prepare(reader, err);
    if (!stays_open)
        input_file_close(&reader->file);
    return ok;
}

bool clog2_reader_open_part(struct clog2_reader *reader, const struct clog2_snapshot *part,
                            size_t window_size, struct error *err)
{
    *reader = new_reader(part->path, window_size);
    reader->part = part;
    reader->preamble = part->preamble;
    reader->preamble.table_offset = 0;
    reader->file.size = part->size;
    return prepare(reader, err);
}

bool clog2_reader_open(struct clog2_reader *reader, const char *path, struct error *err)
{
    return clog2_reader_open_sparing(reader, path, CLOG2_WINDOW_SIZE, true, err);
}

bool clog2_reader_open_twin(struct clog2_reader *reader, const struct clog2_reader *other,
                            struct error *err)
{
    return other->part ? clog2_reader_open_part(reader, other->part, CLOG2_WINDOW_SIZE, err)
                       : clog2_reader_open(reader, other->path, err);
}

void clog2_reader_close(struct clog2_reader *reader)
{
    input_file_close(&reader->file);
    clog2_comms_free(&reader->comms);
    free(reader->window);
    free(reader->renumberings);
    *reader = (struct clog2_reader){.state = CLOG2_FAILED, .file.descriptor = -1};
}
