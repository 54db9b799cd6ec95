/* A span of time cut into equal columns. */
#ifndef VIEWER_ANALYSIS_AXIS_H
#define VIEWER_ANALYSIS_AXIS_H

#include "viewer/analysis/trace.h"

struct axis {
    struct slog2_span span;
    int columns;
    double columns_per_second;
};

static inline struct axis axis_over(struct slog2_span span, int columns)
{
    return (struct axis){span, columns, columns / span_length(span)};
}

static inline double axis_step(const struct axis *axis)
{
    return span_length(axis->span) / axis->columns;
}

/* In columns from the left edge, with a fraction; outside the axis for a time that is. */
static inline double axis_position(const struct axis *axis, double time)
{
    return (time - axis->span.start) * axis->columns_per_second;
}

/* The nearest column. */
static inline int axis_column(const struct axis *axis, double time)
{
    return (int)clamp_double(axis_position(axis, time), 0, axis->columns - 1);
}

static inline double axis_time(const struct axis *axis, double position)
{
    return axis->span.start + position * axis_step(axis);
}

static inline struct slog2_span axis_column_span(const struct axis *axis, int column)
{
    return (struct slog2_span){axis_time(axis, column), axis_time(axis, column + 1)};
}

#endif
