#include "viewer/export/older_run.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "common/quantity.h"

/* The first map, if none has that title. */
static int map_titled(const struct trace *trace, const char *title)
{
    size_t count;
    const struct slog2_map *maps = slog2_maps(trace->file, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(maps[i].title, title) == 0)
            return (int)i;
    return 0;
}

static bool choose_time(struct older_run *run, const char *time, struct error *err)
{
    struct slog2_span whole = run->question.trace->span;
    struct slog2_span wanted = whole;
    if (time && !read_time_option(time, &wanted.start, &wanted.end, err))
        return false;
    run->question.range = span_clip(wanted, whole);
    return !time || span_length(run->question.range) > 0 ||
           error_set(err, "--time %s is outside the trace, which runs from %s", time,
                     time_range_text(whole.start, whole.end, span_length(whole) / 1000).text);
}

static bool choose_ranks(struct older_run *run, const char *ranks, struct error *err)
{
    const struct timelines *all = run->question.timelines;
    bool any = false;
    run->members = must_allocate((size_t)all->count, sizeof *run->members);
    run->question.members = run->members;
    for (int i = 0; i < all->count; i++) {
        run->members[i] = !ranks || number_list_contains(ranks, all->items[i].rank);
        any |= run->members[i];
    }
    return !ranks || any ||
           error_set(err, "--ranks %s names none of its %ss, which run from %s to %s", ranks,
                     all->noun, all->items[0].label, all->items[all->count - 1].label);
}

bool older_run_open(struct older_run *run, const struct report_options *options,
                    const struct question *newer, struct error *err)
{
    *run =
        (struct older_run){.source = source_open(options->against, &(struct conversion){0}, err)};
    if (!run->source)
        return false;
    struct trace *trace = &run->source->trace;
    run->question = (struct question){
        .trace = trace,
        .timelines = trace_timelines(trace, map_titled(trace, newer->timelines->title)),
        .category = NONE,
    };
    if (choose_time(run, options->time, err) && choose_ranks(run, options->ranks, err))
        return true;
    older_run_close(run);
    return error_prefix(err, "%s", options->against);
}

void older_run_close(struct older_run *run)
{
    source_close(run->source);
    free(run->members);
}
