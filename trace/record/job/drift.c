#include "trace/record/job/drift.h"

#include <math.h>

void drift_add(struct drift *drift, struct drift_point point)
{
    if (drift->count > 0 && point.time <= drift->points[drift->count - 1].time)
        return;
    if (drift->count == MOST_DRIFT_POINTS) {
        drift->count /= 2;
        for (size_t i = 0; i < drift->count; i++)
            drift->points[i] = drift->points[2 * i];
    }
    drift->points[drift->count++] = point;
}

struct drift_line drift_line_at(const struct drift *drift, double time)
{
    struct drift_point before = drift->points[0];
    for (size_t i = 1; i < drift->count; i++) {
        struct drift_point after = drift->points[i];
        if (time <= after.time) {
            double slope = (after.offset - before.offset) / (after.time - before.time);
            return (struct drift_line){before.offset - slope * before.time, slope, after.time};
        }
        before = after;
    }
    return (struct drift_line){before.offset, 0, INFINITY};
}
