/* Reads one CLOG2 file's records in the file's order, finalised, and without the end records.
 *
 *     while (clog2_reader_next(&reader, &record, err))
 *         ...
 *     if (reader.state == CLOG2_FAILED)
 *         ...
 *
 * Errors start with the path. */
#ifndef TRACE_CLOG2_READER_H
#define TRACE_CLOG2_READER_H

#include "common/progress.h"
#include "trace/clog2/codec.h"
#include "trace/clog2/comms.h"
#include "trace/clog2/snapshot.h"

enum { CLOG2_WINDOW_SIZE = 128 * 1024 }; /* few system calls, yet it stays in the cache */

enum clog2_state {
    CLOG2_READING,
    CLOG2_ENDED,
    CLOG2_CUT,    /* all whole records were given, but the log has no end: its run was killed */
    CLOG2_PAUSED, /* at the end of what it was confined to */
    CLOG2_FAILED,
};

/* What an ID in the file becomes. The three differ only for an intercommunicator. */
struct clog2_renumbering {
    int32_t itself, of_events, of_peers;
};

struct clog2_reader {
    const char *path;
    struct clog2_preamble preamble;
    struct clog2_comms comms; /* the file's table, or else one made from its records */
    bool has_table;
    enum clog2_state state;
    struct input_file file;            /* may be closed between reads */
    const struct clog2_snapshot *part; /* or NULL; it is read in the file's stead */
    bool adjusts;                      /* whether records differ from their bytes */

    /* The rest is the reader's own. */
    size_t closing_given;
    uint8_t *window;
    size_t window_room, window_size;
    int64_t window_offset;
    size_t at, limit; /* in the window: the next record, and the end of the window or the block */
    int64_t block_offset, earlier_record_bytes;
    int64_t pause_offset; /* of a block, or 0 */
    double shift;
    struct clog2_renumbering *renumberings;
    size_t renumbering_count;
};

/* Keeps `path`. The reader must be closed, even after a failure. */
bool clog2_reader_open(struct clog2_reader *reader, const char *path, struct error *err);

/* The same for one of many: it holds `window_size` bytes, and a descriptor only if `stays_open`. */
bool clog2_reader_open_sparing(struct clog2_reader *reader, const char *path, size_t window_size,
                               bool stays_open, struct error *err);

/* The same for a frozen part, which must outlive the reader. */
bool clog2_reader_open_part(struct clog2_reader *reader, const struct clog2_snapshot *part,
                            size_t window_size, struct error *err);

/* The same for the file or the part that `other` reads. */
bool clog2_reader_open_twin(struct clog2_reader *reader, const struct clog2_reader *other,
                            struct error *err);
void clog2_reader_close(struct clog2_reader *reader);

void clog2_reader_rewind(struct clog2_reader *reader);

/* Reads a finalised file from one block up to another. 0 stands for its start, and for its end. */
void clog2_reader_confine(struct clog2_reader *reader, int64_t from, int64_t to);

/* Reads the whole file to enter the communicators that its table lacks, and sets `added` if there
 * were any. Leaves the reader at the end, in the state that it found there. */
bool clog2_reader_complete_comms(struct clog2_reader *reader, bool *added,
                                 struct progress *progress, struct error *err);

/* From now on gives the communicators the IDs that they have in `all`, adding the new ones. */
bool clog2_reader_unify(struct clog2_reader *reader, struct clog2_comms *all, struct error *err);

/* Of the next record; at the end, of the end-of-log record or of the place where it is missing. */
static inline int64_t clog2_reader_offset(const struct clog2_reader *reader)
{
    return reader->window_offset + (int64_t)reader->at;
}

/* The size of the records so far, end records included. */
int64_t clog2_reader_record_bytes(const struct clog2_reader *reader);

/* For a loop of the caller's own: the bytes ahead, if they are big-endian and need no finalising;
 * else NULL. At most `most` records of events start before `*end`, and each lies whole in them. */
static inline const uint8_t *clog2_reader_plain_bytes(const struct clog2_reader *reader,
                                                      size_t most, const uint8_t **end)
{
    size_t longest = clog2_record_size(CLOG2_CARGO);
    if (reader->adjusts || !reader->preamble.is_big_endian || reader->at + longest > reader->limit)
        return NULL;
    size_t size = reader->limit - longest - reader->at + 1;
    size_t most_size = most * clog2_record_size(CLOG2_BARE);
    *end = reader->window + reader->at + (size < most_size ? size : most_size);
    return reader->window + reader->at;
}

/* The bytes ahead as the file has them, up to the end of the window or the block. */
static inline struct span clog2_reader_raw_bytes(const struct clog2_reader *reader)
{
    uint8_t *at = reader->window + reader->at;
    return (struct span){at, reader->limit > reader->at ? reader->window + reader->limit : at};
}

/* Passes over the records that the caller has taken from either kind of bytes. */
static inline void clog2_reader_skip_to(struct clog2_reader *reader, const uint8_t *at)
{
    reader->at = (size_t)(at - reader->window);
}

/* Parts of clog2_reader_next. */
bool clog2_reader_next_slowly(struct clog2_reader *reader, struct clog2_record *record,
                              struct error *err);
void clog2_reader_adjust(struct clog2_reader *reader, struct clog2_record *record);

/* False when there is no more; `state` then says why. */
CLOG2_INLINE bool clog2_reader_next(struct clog2_reader *reader, struct clog2_record *record,
                                    struct error *err)
{
    size_t at = reader->at;
    if (at + clog2_record_size(CLOG2_CARGO) > reader->limit)
        return clog2_reader_next_slowly(reader, record, err);
    size_t size = reader->preamble.is_big_endian
                      ? clog2_decode_common(record, reader->window + at, true)
                      : clog2_decode_common(record, reader->window + at, false);
    if (size == 0)
        return clog2_reader_next_slowly(reader, record, err);
    record->offset = reader->window_offset + (int64_t)at;
    reader->at = at + size;
    if (reader->adjusts)
        clog2_reader_adjust(reader, record);
    return true;
}

#endif
