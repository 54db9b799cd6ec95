/* A walk over the real drawables that touch a range, in order of start, which pauses on time. */
#ifndef VIEWER_ANALYSIS_PASS_H
#define VIEWER_ANALYSIS_PASS_H

#include "viewer/analysis/trace.h"

struct pass {
    struct trace *trace;
    struct slog2_query *query;
    struct slog2_span range;
    double reached;
    unsigned steps;
    bool done;
};

/* Of the options, the range is needed; the resolution must be 0. */
struct pass pass_start(struct trace *trace, struct slog2_query_options options);
void pass_free(struct pass *pass);

static inline struct pass pass_over(struct trace *trace, struct slog2_span range)
{
    return pass_start(trace, (struct slog2_query_options){.range = range});
}

/* The next drawable, valid until the next call. NULL at the deadline, and once it is done. */
const struct slog2_drawable *pass_next(struct pass *pass, double deadline);

/* From 0 to 1, and 1 only when it is done. */
double pass_progress(const struct pass *pass);

#endif
