#include "viewer/analysis/find/census.h"

#include <stdlib.h>

#include "common/memory.h"

/* One match is enough for a column, so the more there are, the less is read. */
static bool may_add_column(const struct slog2_preview *preview, void *context)
{
    struct census *census = context;
    int last = axis_column(&census->axis, preview->outline.span.end);
    for (int column = axis_column(&census->axis, preview->outline.span.start); column <= last;
         column++)
        if (!census->columns[column])
            return finder_wants(preview, census->finder);
    return false;
}

struct census *census_start(struct trace *trace, struct finder *finder, int columns)
{
    struct census *census = must_allocate(1, sizeof *census);
    census->finder = finder;
    census->axis = axis_over(trace->span, columns);
    census->columns = must_allocate((size_t)columns, sizeof *census->columns);
    census->pass =
        pass_start(trace, (struct slog2_query_options){
                              .range = trace->span, .wants = may_add_column, .context = census});
    return census;
}

void census_free(struct census *census)
{
    if (!census)
        return;
    pass_free(&census->pass);
    finder_free(census->finder);
    free(census->columns);
    free(census);
}

bool census_run(struct census *census, double deadline)
{
    for (const struct slog2_drawable *drawable; (drawable = pass_next(&census->pass, deadline));) {
        bool *column = &census->columns[axis_column(&census->axis, drawable->span.start)];
        *column = *column || finder_takes(census->finder, drawable);
    }
    return census->pass.done;
}
