/* The titled values with which a CLOG2 file starts. */
#ifndef TRACE_CLOG2_PREAMBLE_H
#define TRACE_CLOG2_PREAMBLE_H

#include <stddef.h>

#include "common/error.h"

#define CLOG2_VERSION "CLOG-02.44"

enum { CLOG2_PREAMBLE_SIZE = 1024 };

struct clog2_preamble {
    char version[sizeof CLOG2_VERSION];
    bool is_big_endian;
    bool is_finalized; /* else it is one process's, with its own clock and communicator IDs */
    int32_t block_size, buffered_blocks;
    int32_t world_size, thread_count; /* at least 1 */
    int32_t known_event_start, user_event_start, known_solo_start, user_solo_start;
    int32_t known_state_count, user_state_count, known_solo_count, user_solo_count; /* 0 or more */
    int64_t table_offset; /* 0 if there is no communicator table */
};

/* Of a finalised log of one process, with MPE's usual values. */
struct clog2_preamble clog2_usual_preamble(void);

/* Takes a file's first bytes, up to CLOG2_PREAMBLE_SIZE. What older versions lack is filled in. */
bool clog2_preamble_decode(struct clog2_preamble *preamble, const uint8_t *bytes, size_t size,
                           struct error *err);

/* Always as CLOG2_VERSION. */
void clog2_preamble_encode(const struct clog2_preamble *preamble,
                           uint8_t bytes[CLOG2_PREAMBLE_SIZE]);

#endif
