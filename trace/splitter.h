/* How a log is cut into slabs of time, for processes that each read one. */
#ifndef TRACE_SPLITTER_H
#define TRACE_SPLITTER_H

#include "trace/balances.h"
#include "trace/event_log.h"

/* Between two slabs. Without an offset, it lies before the first event that is later than `time`,
 * and is reached by reading all before it. */
struct log_cut {
    double time;
    int64_t offset;
};

/* Rough figures, for planning. */
struct log_extent {
    int64_t drawable_bytes, timelines;
    bool can_seek; /* its cuts will have offsets */
};

/* The records of a stretch that may change what later ones mean: definitions, and the first use of
 * each ID and line. Those of two stretches can be joined end to end. Starts zeroed. */
struct novelties {
    uint8_t *bytes;
    size_t size, room;
};

/* Each takes a log that is open and not yet read. */
struct log_splitter {
    struct log_extent (*measure)(struct event_log *log, size_t slab_count);
    /* Finds the cuts that have about these rising shares of the log before them. False if it
     * cannot; damage is left for the reading to report. */
    bool (*cut)(struct event_log *log, const double *shares, struct log_cut *cuts, size_t count);

    /* The rest is for a log that can seek. Offset 0 stands for its start, and for its end. */

    /* The counting pass: adds to both tables, and leaves the log as it is. */
    bool (*survey)(struct event_log *log, int64_t from, int64_t to, struct balances *balances,
                   struct novelties *novelties, struct error *err);
    /* Defines what reading their stretches would have, and drops those that were no news. */
    void (*learn)(struct event_log *log, struct novelties *novelties);
    /* Makes the log read only that stretch. */
    void (*confine)(struct event_log *log, int64_t from, int64_t to);
};

#endif
