/* Lays records out in the blocks of a log. Unlike trace/clog2/writer.h it lends out its buffer, and
 * that can be as small as the recorder's settings ask. After a fault it drops what it is given. */
#ifndef TRACE_RECORD_JOB_BLOCK_FILE_H
#define TRACE_RECORD_JOB_BLOCK_FILE_H

#include "common/output_file.h"
#include "trace/clog2/comms.h"
#include "trace/record/job/bare_run.h"

struct block_file {
    struct clog2_preamble preamble; /* but for its block size, it may change until the commit */
    struct span room;               /* which whole records may be put in */

    /* The rest is its own. */
    struct output_file file;
    uint8_t *buffer;
    size_t buffer_size;
    int64_t buffer_offset, block_end;
    bool has_failed;
    struct error fault;
};

/* Errors leave the path for the caller to prefix. It must be closed in any case. */
bool block_file_open(struct block_file *blocks, const char *path,
                     const struct clog2_preamble *preamble, size_t buffer_size, struct error *err);
void block_file_add(struct block_file *blocks, const struct clog2_record *record);
bool block_file_commit(struct block_file *blocks, const struct clog2_comms *comms,
                       struct error *err);
void block_file_close(struct block_file *blocks);

#endif
