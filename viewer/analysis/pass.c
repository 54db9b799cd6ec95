#include "viewer/analysis/pass.h"

#include "common/clock.h"

enum { STEPS_BETWEEN_LOOKS = 1024 };

struct pass pass_start(struct trace *trace, struct slog2_query_options options)
{
    return (struct pass){.trace = trace,
                         .query = trace_query(trace, options),
                         .range = options.range,
                         .reached = options.range.start};
}

void pass_free(struct pass *pass)
{
    slog2_query_close(pass->query);
    pass->query = NULL;
}

const struct slog2_drawable *pass_next(struct pass *pass, double deadline)
{
    while (!pass->done) {
        if (++pass->steps % STEPS_BETWEEN_LOOKS == 0 && clock_seconds() > deadline)
            return NULL;
        const struct slog2_item *item = trace_next(pass->trace, pass->query);
        if (!item) {
            pass->done = true;
        } else if (item->kind == SLOG2_ITEM_DRAWABLE) {
            pass->reached = item->drawable.span.start;
            return &item->drawable;
        } else if (item_was_slow(item) && clock_seconds() > deadline) {
            return NULL;
        }
    }
    return NULL;
}

double pass_progress(const struct pass *pass)
{
    double length = span_length(pass->range);
    if (pass->done)
        return 1;
    return length > 0 ? clamp_double((pass->reached - pass->range.start) / length, 0, 0.999) : 0;
}
