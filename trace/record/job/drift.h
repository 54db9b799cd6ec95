/* How far a clock is from the job's, as it was measured now and then. */
#ifndef TRACE_RECORD_JOB_DRIFT_H
#define TRACE_RECORD_JOB_DRIFT_H

#include <stddef.h>

enum { MOST_DRIFT_POINTS = 64 };

/* At `time` on the recorder's clock, the job's clock read `time + offset`. */
struct drift_point {
    double time, offset;
};

/* Starts zeroed, which corrects nothing. */
struct drift {
    struct drift_point points[MOST_DRIFT_POINTS];
    size_t count;
};

/* Up to `until`, a time is corrected by `offset + slope * time`. */
struct drift_line {
    double offset, slope, until;
};

/* When there is no more room, every other point goes. */
void drift_add(struct drift *drift, struct drift_point point);

/* The first line also serves before the first point; after the last, the offset stays. */
struct drift_line drift_line_at(const struct drift *drift, double time);

#endif
