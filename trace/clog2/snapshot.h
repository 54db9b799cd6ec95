/* A part as it was at one instant of its job, which may still run. It reads the same every time.
 *
 * Each part of a job is first surveyed, and then each is frozen at the latest time that any survey
 * met. That time had passed before the first was frozen, so none lacks what another one shows.
 * Errors leave the path for the caller to prefix. */
#ifndef TRACE_CLOG2_SNAPSHOT_H
#define TRACE_CLOG2_SNAPSHOT_H

#include <sys/stat.h>

#include "trace/clog2/part.h"

/* Between two records of a part. */
struct clog2_place {
    int64_t offset;
    double time, shift; /* the latest record's, and what is to be added to it */
    int32_t open_call;  /* the start event, if no state has started or ended since; else -1 */
};

enum { CLOG2_CLOSING_RECORDS = 2 };

struct clog2_snapshot {
    const char *path;
    bool is_begun; /* else it is gone or has no preamble yet, and is of no use */
    struct stat status;
    struct clog2_preamble preamble;
    double latest; /* of its records and its heartbeat, when it was surveyed */

    /* Once it is frozen: */
    int64_t size; /* up to the end of its last record */
    bool has_ended, is_damaged;
    struct clog2_record closing[CLOG2_CLOSING_RECORDS]; /* the mark LAST_SEEN_NAME */
    size_t closing_count;

    /* The rest is its own. */
    int descriptor; /* -1 if it is opened for each read */
    double heartbeat;
    struct clog2_record world;  /* the one that made MPI_COMM_WORLD */
    struct clog2_place settled; /* what lies before this never changes */
    uint8_t *tail;              /* a copy of the rest */
};

/* Keeps `path`. One that `stays_open` outlives its file. Close it even after a failure. */
bool clog2_snapshot_open(struct clog2_snapshot *part, const char *path, bool stays_open,
                         struct error *err);
void clog2_snapshot_close(struct clog2_snapshot *part);

bool clog2_snapshot_survey(struct clog2_snapshot *part, struct error *err);

/* A call that was under way at that instant is kept whole, if it has returned by now. */
bool clog2_snapshot_freeze(struct clog2_snapshot *part, double instant, struct error *err);

/* Differs between two frozen snapshots of a part, unless they read the same. */
uint64_t clog2_snapshot_digest(const struct clog2_snapshot *part);

/* Reads exactly `size` bytes of a frozen part. */
bool clog2_snapshot_read(const struct clog2_snapshot *part, int64_t offset, uint8_t *bytes,
                         size_t size, struct error *err);

#endif
