#include "viewer/analysis/trace_lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/part_files.h"

/* What a state's category tells about its line. */
enum { CALLS_MPI = 1, COMMUNICATES = 2, FINALIZES = 4, NEVER_ENDS = 8, BREAKS_OFF = 16 };

/* A state or an event, or a preview of some. */
struct sighting {
    int32_t line;
    struct slog2_span span;
    bool is_state;
    unsigned signs;
};

struct line_list {
    int32_t *ids;
    size_t count, room;
    struct sighting *sightings;
    size_t sighting_count, sighting_room;
};

static unsigned signs_of(const struct category *category)
{
    if (strcmp(category->own_name, LAST_SEEN_NAME) == 0)
        return BREAKS_OFF;
    unsigned signs = category->is_unfinished ? NEVER_ENDS : 0;
    if (!class_is_mpi(category->class))
        return signs;
    const char *call = call_short_name(category->own_name);
    /* Whole runs too leave a user's state open, or end their log inside MPI_Finalize. */
    if (category->is_unfinished && strncasecmp(call, "finalize", strlen("finalize")) != 0)
        signs |= BREAKS_OFF;
    /* One-sided calls have no class of their own, but none goes without a window's. */
    if (category->class != CALL_OTHER || strncasecmp(call, "win_", 4) == 0)
        signs |= COMMUNICATES;
    return signs | CALLS_MPI | (strcasecmp(call, "finalize") == 0 ? FINALIZES : 0);
}

static unsigned signs_of_item(const struct trace *trace, const unsigned *signs,
                              const struct slog2_item *item)
{
    if (item->kind == SLOG2_ITEM_DRAWABLE)
        return signs[trace_category(trace, item->drawable.category)];
    unsigned all = 0;
    for (size_t i = 0; i < item->preview.weight_count; i++)
        all |=
            signs[trace_category(trace, slog2_weight_at(trace->file, &item->preview, i).category)];
    return all;
}

/* The root alone, with its previews, names every line in use, even those that no map lists. */
static void scan_root(struct trace *trace, struct line_list *all)
{
    unsigned *signs = must_allocate((size_t)trace->category_count, sizeof *signs);
    for (int i = 0; i < trace->category_count; i++)
        signs[i] = signs_of(&trace->categories[i]);
    struct slog2_query *query = trace_query(
        trace, (struct slog2_query_options){.range = trace->span, .resolution = INFINITY});
    for (const struct slog2_item *item; (item = trace_next(trace, query));) {
        if (item->kind != SLOG2_ITEM_DRAWABLE && item->kind != SLOG2_ITEM_PREVIEW)
            continue;
        const struct slog2_drawable *drawable =
            item->kind == SLOG2_ITEM_DRAWABLE ? &item->drawable : &item->preview.outline;
        must_append(all->ids, all->count, all->room) = drawable->first.line;
        if (drawable->last.line != drawable->first.line)
            must_append(all->ids, all->count, all->room) = drawable->last.line;
        if (drawable->category->topology != SLOG2_ARROW)
            must_append(all->sightings, all->sighting_count, all->sighting_room) =
                (struct sighting){drawable->first.line, drawable->span,
                                  drawable->category->topology == SLOG2_STATE,
                                  signs_of_item(trace, signs, item)};
    }
    slog2_query_close(query);
    free(signs);
}

/* A line exits at its last record; but the events that TAU writes after MPI_Finalize are its own,
 * and in a run that was cut short a line that falls silent may well be at work. */
static double exit_time(const struct sighting *seen, unsigned of_line, unsigned of_run)
{
    if (of_line & FINALIZES)
        return seen->is_state ? seen->span.end : (double)-INFINITY;
    return of_run & NEVER_ENDS ? (double)INFINITY : seen->span.end;
}

static void gather_facts(struct trace *trace, const struct line_list *all)
{
    const struct sighting *sightings = all->sightings;
    unsigned *of_lines = must_allocate(trace->lines.count, sizeof *of_lines);
    unsigned of_run = 0;
    for (size_t i = 0; i < all->sighting_count; i++) {
        of_lines[id_index_find(&trace->lines, sightings[i].line)] |= sightings[i].signs;
        of_run |= sightings[i].signs;
    }
    trace->has_mpi = of_run & CALLS_MPI;
    trace->is_cut_short = of_run & BREAKS_OFF;
    trace->line_facts = must_allocate(trace->lines.count, sizeof *trace->line_facts);
    for (size_t line = 0; line < trace->lines.count; line++)
        trace->line_facts[line] = (struct line_facts){
            INFINITY, -INFINITY, of_lines[line] & CALLS_MPI, of_lines[line] & COMMUNICATES};
    for (size_t i = 0; i < all->sighting_count; i++) {
        int line = id_index_find(&trace->lines, sightings[i].line);
        line_facts_merge(
            &trace->line_facts[line],
            (struct line_facts){.start = sightings[i].span.start,
                                .end = exit_time(&sightings[i], of_lines[line], of_run)});
    }
    free(of_lines);
}

void trace_find_lines(struct trace *trace)
{
    struct line_list all = {0};
    scan_root(trace, &all);
    size_t map_count;
    const struct slog2_map *maps = slog2_maps(trace->file, &map_count);
    for (size_t map = 0; map < map_count; map++)
        for (size_t i = 0; i < maps[map].line_count; i++)
            must_append(all.ids, all.count, all.room) = maps[map].lines[i];
    if (all.count == 0)
        must_append(all.ids, all.count, all.room) = 0;
    if (!id_index_build(&trace->lines, all.ids, all.count))
        out_of_memory();
    gather_facts(trace, &all);
    free(all.ids);
    free(all.sightings);
}
