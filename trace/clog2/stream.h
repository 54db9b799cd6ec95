/* Reads one or many CLOG2 files as the one finalised log that joining them gives.
 *
 *     while (clog2_stream_next(&stream, &record, err))
 *         ...
 *     if (stream.failed)
 *         ...
 *
 * Files are merged by time, and on a tie the current one goes on. The communicators of several
 * files are numbered by gid in the order of the paths; one file keeps its IDs. Thousands of files
 * need no more descriptors and little more memory than a few hundred. */
#ifndef TRACE_CLOG2_STREAM_H
#define TRACE_CLOG2_STREAM_H

#include "trace/clog2/inputs.h"
#include "trace/clog2/reader.h"

struct clog2_source {
    struct clog2_reader reader;
    struct clog2_record waiting;
};

struct clog2_turn {
    double time;
    struct clog2_source *source;
};

struct clog2_stream {
    struct clog2_preamble preamble; /* the first file's, with the largest sizes and counts */
    struct clog2_source *current;   /* where the last record came from, for its reader.path */
    size_t cut_count;               /* of the files found so far to be empty or to have no end */
    size_t cut_part_count;          /* of the parts among them */
    const char *first_cut;          /* the path of one that is no part */
    bool failed;
    struct clog2_source *sources; /* one for each file that is not empty */
    size_t source_count;

    /* The rest is the stream's own. */
    struct clog2_turn *heap; /* the other sources that have a record waiting */
    size_t heap_count;
    double earliest_waiting;
    struct clog2_comms united;
    bool has_ended;
};

/* Keeps the paths. Errors start with one. The stream must be closed, even after a failure. */
bool clog2_stream_open(struct clog2_stream *stream, const char *const *paths, size_t path_count,
                       struct error *err);

/* The same, holding at most `window_size` bytes of each file. */
bool clog2_stream_open_sparing(struct clog2_stream *stream, const char *const *paths,
                               size_t path_count, size_t window_size, struct error *err);

/* The same for files among which are parts. The inputs must outlive the stream. */
bool clog2_stream_open_inputs(struct clog2_stream *stream, const struct clog2_inputs *inputs,
                              struct error *err);
void clog2_stream_close(struct clog2_stream *stream);

/* Forgets the files that were empty. */
bool clog2_stream_rewind(struct clog2_stream *stream, struct error *err);

/* The table that the records' IDs refer to. */
const struct clog2_comms *clog2_stream_comms(const struct clog2_stream *stream);

/* These two look at every file, so they are not for every record. */
double clog2_stream_progress(const struct clog2_stream *stream); /* from 0 to 1 */
int64_t clog2_stream_record_bytes(const struct clog2_stream *stream);

/* Parts of clog2_stream_next. */
bool clog2_stream_leave_file(struct clog2_stream *stream, struct clog2_record *record);
void clog2_stream_change_file(struct clog2_stream *stream, struct clog2_record *record);

/* False at the end, and after an error, which sets `failed`. */
CLOG2_INLINE bool clog2_stream_next(struct clog2_stream *stream, struct clog2_record *record,
                                    struct error *err)
{
    if (!clog2_reader_next(&stream->current->reader, record, err))
        return clog2_stream_leave_file(stream, record);
    if (record->time > stream->earliest_waiting)
        clog2_stream_change_file(stream, record);
    return true;
}

#endif
