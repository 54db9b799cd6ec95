/* An amount for each column. Adding to a span costs the same however many columns it covers. */
#ifndef VIEWER_ANALYSIS_PROFILE_H
#define VIEWER_ANALYSIS_PROFILE_H

#include "viewer/analysis/axis.h"

/* `changes` has columns + 2 items, each the difference from the column before. */
struct profile {
    double *changes;
};

static inline void profile_step(struct profile *profile, const struct axis *axis, double time,
                                double change)
{
    double position = clamp_double(axis_position(axis, time), 0, axis->columns);
    int column = (int)position;
    double late = change * (position - column);
    profile->changes[column] += change - late;
    profile->changes[column + 1] += late;
}

/* Adds `level` to each column in the span, and its part to a column that is partly in it. */
static inline void profile_add_span(struct profile *profile, const struct axis *axis,
                                    struct slog2_span span, double level)
{
    double from = axis_position(axis, span.start);
    double to = axis_position(axis, span.end);
    if (from >= 0 && from < axis->columns && to <= (int)from + 1) {
        double amount = level * (to - from);
        profile->changes[(int)from] += amount;
        profile->changes[(int)from + 1] -= amount;
        return;
    }
    profile_step(profile, axis, span.start, level);
    profile_step(profile, axis, span.end, -level);
}

static inline void profile_add_point(struct profile *profile, const struct axis *axis, double time,
                                     double amount)
{
    int column = axis_column(axis, time);
    profile->changes[column] += amount;
    profile->changes[column + 1] -= amount;
}

#endif
