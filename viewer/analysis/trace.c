#include "viewer/analysis/trace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/poll_run.h"
#include "viewer/analysis/timelines.h"

enum { STEPS_BETWEEN_LOOKS = 4096 };

/* What a state's category tells about its line. */
enum { CALLS_MPI = 1, COMMUNICATES = 2, FINALIZES = 4, NEVER_ENDS = 8 };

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

static bool is_unfinished(const char *stored)
{
    size_t length = strlen(stored);
    size_t tail = strlen(UNFINISHED_SUFFIX);
    return length > tail && strcmp(stored + length - tail, UNFINISHED_SUFFIX) == 0;
}

/* The suffix that the name ends in stays, though it comes after all that is cut off. */
static char *tidy_name(const char *stored, const char *suffix)
{
    const char *end = stored + strlen(stored) - strlen(suffix);
    while (stored < end && *stored == ' ')
        stored++;
    const char *place = strstr(stored, " [{");
    size_t length = (size_t)((place ? place : end) - stored);
    while (length > 0 && stored[length - 1] == ' ')
        length--;
    if (length > 2 && memcmp(stored + length - 2, "()", 2) == 0)
        length -= 2;
    return length > 0 ? must_format("%.*s%s", (int)length, stored, suffix)
                      : must_format("(no name)%s", suffix);
}

static void describe_categories(struct trace *trace)
{
    size_t count;
    trace->stored_categories = slog2_categories(trace->file, &count);
    trace->category_count = (int)count;
    trace->categories = must_allocate(count, sizeof *trace->categories);
    for (size_t i = 0; i < count; i++) {
        const struct slog2_category *stored = &trace->stored_categories[i];
        struct category *category = &trace->categories[i];
        category->is_unfinished = is_unfinished(stored->name);
        category->name = category->own_name =
            tidy_name(stored->name, category->is_unfinished ? UNFINISHED_SUFFIX : "");
        category->topology = stored->topology;
        category->class = stored->topology == SLOG2_STATE ? call_class_of(stored->name) : CALL_NONE;
        category->is_folded = category->class == CALL_POLL && stored->specifiers &&
                              stored->specifiers[0] == 'l' && strstr(stored->name, FOLD_SUFFIX);
        category->is_preview = stored->index < 0 && (strncmp(stored->name, "Preview_", 8) == 0 ||
                                                     strncmp(stored->name, "Shadow_", 7) == 0);
        trace->has_messages |= stored->topology == SLOG2_ARROW && !category->is_preview;
    }
}

static unsigned signs_of(const struct category *category)
{
    unsigned signs = category->is_unfinished ? NEVER_ENDS : 0;
    if (category->class == CALL_NONE || category->class == CALL_LOGGING)
        return signs;
    const char *call = call_short_name(category->own_name);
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

static void find_lines(struct trace *trace)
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
    trace->map_count = max_int((int)map_count, 1);
    trace->maps = must_allocate((size_t)trace->map_count, sizeof(struct timelines *));
    free(all.ids);
    free(all.sightings);
}

bool trace_open(struct trace *trace, const char *path, struct error *err)
{
    char message[SLOG2_ERROR_SIZE];
    *trace = (struct trace){
        .file = slog2_open(path, message), .path = path, .origin = path, .name = basename(path)};
    if (!trace->file)
        return error_set(err, "%s", message);
    trace->span = slog2_trace_span(trace->file);
    if (span_length(trace->span) < 1e-9) {
        double margin = max_double(1e-6, fabs(trace->span.start) * 1e-9);
        trace->span = (struct slog2_span){trace->span.start - margin, trace->span.end + margin};
    }
    describe_categories(trace);
    find_lines(trace);
    if (trace->lines.count <= MOST_TIMELINES)
        return true;
    trace_close(trace);
    error_format_past_limit(err, MOST_TIMELINES, "timelines");
    return error_prefix(err, "%s", path);
}

void trace_close(struct trace *trace)
{
    for (int i = 0; i < trace->map_count; i++)
        timelines_free(trace->maps[i]);
    for (int i = 0; i < trace->category_count; i++)
        free(trace->categories[i].own_name);
    for (size_t i = 0; i < trace->new_name_count; i++)
        free(trace->new_names[i]);
    free(trace->new_names);
    free(trace->maps);
    free(trace->categories);
    free(trace->line_facts);
    id_index_free(&trace->lines);
    slog2_close(trace->file);
}

static const char *keep_name(struct trace *trace, const char *name)
{
    for (size_t i = 0; i < trace->new_name_count; i++)
        if (strcmp(trace->new_names[i], name) == 0)
            return trace->new_names[i];
    char *copy = must_format("%s", name);
    must_append(trace->new_names, trace->new_name_count, trace->new_name_room) = copy;
    return copy;
}

void trace_rename(struct trace *trace, int category, const char *name)
{
    struct category *renamed = &trace->categories[category];
    renamed->name = name[0] == '\0' ? renamed->own_name : keep_name(trace, name);
}

const struct timelines *trace_timelines(struct trace *trace, int map)
{
    if (!trace->maps[map])
        trace->maps[map] = timelines_build(trace, map);
    return trace->maps[map];
}

struct slog2_query *trace_query(struct trace *trace, struct slog2_query_options options)
{
    options.split_composites = options.in_pages = true;
    struct slog2_query *query = slog2_query_open(trace->file, &options);
    if (!query)
        out_of_memory();
    return query;
}

void trace_note_damage(struct trace *trace)
{
    if (trace->damage.text[0] == '\0')
        error_format(&trace->damage, "%s", slog2_error(trace->file));
}

bool trace_gives_up(struct trace *trace)
{
    struct patience *patience = &trace->patience;
    if (!patience->gave_up && patience->has_run_out)
        patience->gave_up = patience->has_run_out(patience);
    return patience->gave_up;
}

const struct slog2_item *trace_await(struct trace *trace, struct slog2_query *query)
{
    const struct slog2_item *item = trace->patience.gave_up ? NULL : trace_next(trace, query);
    bool looks =
        item && (item_was_slow(item) || ++trace->patience.steps % STEPS_BETWEEN_LOOKS == 0);
    return looks && trace_gives_up(trace) ? NULL : item;
}

const char *trace_without_path(const struct trace *trace, const char *error)
{
    size_t length = strlen(trace->path);
    return strncmp(error, trace->path, length) == 0 ? error + length + strlen(": ") : error;
}
