/* Writes a big-endian CLOG2 log into a file that the caller opens and commits.
 * Errors leave the path for the caller to prefix. */
#ifndef TRACE_CLOG2_WRITER_H
#define TRACE_CLOG2_WRITER_H

#include "common/output_file.h"
#include "trace/clog2/codec.h"
#include "trace/clog2/comms.h"

struct clog2_writer {
    struct clog2_preamble preamble; /* but for its block size, it may change until the finish */
    struct span room;               /* in which a caller may put whole records, encoded */
    double last_time; /* which a caller who does so keeps; it stamps the end of a block */

    /* The rest is the writer's own. */
    const struct output_file *file;
    uint8_t *buffer;
    size_t buffer_size;
    int64_t buffer_offset, block_end;
};

/* Enlarges a block size that is too small for some record. It must be closed in any case. */
bool clog2_writer_open(struct clog2_writer *writer, const struct output_file *file,
                       const struct clog2_preamble *preamble, struct error *err);

/* The same with a buffer of that size, which must hold the largest record. */
bool clog2_writer_open_sized(struct clog2_writer *writer, const struct output_file *file,
                             const struct clog2_preamble *preamble, size_t buffer_size,
                             struct error *err);

/* Takes any record but the two end records, which are the writer's business. */
bool clog2_writer_add(struct clog2_writer *writer, const struct clog2_record *record,
                      struct error *err);

/* Writes the end of the log, the table and the preamble. */
bool clog2_writer_finish(struct clog2_writer *writer, const struct clog2_comms *comms,
                         struct error *err);
void clog2_writer_close(struct clog2_writer *writer);

#endif
