#include "viewer/analysis/trace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/limits.h"
#include "common/memory.h"
#include "common/poll_run.h"
#include "viewer/analysis/timelines.h"
#include "viewer/analysis/trace_lines.h"

enum { STEPS_BETWEEN_LOOKS = 4096 };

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
    trace_find_lines(trace);
    size_t map_count;
    slog2_maps(trace->file, &map_count);
    trace->map_count = max_int((int)map_count, 1);
    trace->maps = must_allocate((size_t)trace->map_count, sizeof(struct timelines *));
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
    char *copy = must_copy_text(name);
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
