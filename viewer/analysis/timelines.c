#include "viewer/analysis/timelines.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

struct placed_line {
    int line;
    const int32_t *path; /* NULL if the map lacks the line; such lines go last, each alone */
    size_t length;
};

static int compare_paths(const struct placed_line *a, const struct placed_line *b)
{
    if (!a->path || !b->path)
        return a->path ? -1 : b->path ? 1 : a->line - b->line;
    for (size_t i = 0; i < a->length; i++)
        if (a->path[i] != b->path[i])
            return a->path[i] < b->path[i] ? -1 : 1;
    return 0;
}

static int compare_lines(const void *left, const void *right)
{
    const struct placed_line *a = left;
    const struct placed_line *b = right;
    int order = compare_paths(a, b);
    return order != 0 ? order : a->line - b->line;
}

static struct placed_line *place_lines(const struct trace *trace, const struct slog2_map *map)
{
    struct placed_line *placed = must_allocate(trace->lines.count, sizeof *placed);
    for (size_t line = 0; line < trace->lines.count; line++)
        placed[line] = (struct placed_line){(int)line, NULL, map->column_count};
    for (size_t i = 0; map->column_count > 0 && i < map->line_count; i++)
        placed[id_index_find(&trace->lines, map->lines[i])].path =
            &map->paths[i * map->column_count];
    qsort(placed, trace->lines.count, sizeof *placed, compare_lines);
    return placed;
}

int map_column_named(const struct slog2_map *map, const char *word)
{
    for (size_t i = 0; i < map->column_count; i++)
        if (strcasestr(map->labels[i], word))
            return (int)i;
    return NONE;
}

static void append(char *text, size_t room, const char *part)
{
    size_t used = strlen(text);
    snprintf(text + used, room - used, "%s%s", used > 0 ? "." : "", part);
}

static void name_timeline(struct timeline *timeline, const struct placed_line *placed, int32_t id,
                          int rank_column)
{
    timeline->rank = placed->path ? placed->path[rank_column] : id;
    if (!placed->path)
        snprintf(timeline->label, sizeof timeline->label, "#%" PRId32, id);
    for (size_t i = 0; placed->path && i < placed->length; i++) {
        char number[12];
        snprintf(number, sizeof number, "%" PRId32, placed->path[i]);
        append(timeline->label, sizeof timeline->label, number);
    }
}

static const char *noun_for(const struct trace *trace, const struct slog2_map *map)
{
    if (map_column_named(map, "commID") != NONE)
        return "line";
    if (map_column_named(map, "thread") != NONE)
        return "thread";
    /* TAU and early MPE write only the Identity Map, in which a line is a rank. */
    bool named_rank = map_column_named(map, "rank") != NONE;
    bool lines_are_ranks = trace->map_count == 1 && trace->has_mpi;
    return map->column_count == 1 && (named_rank || lines_are_ranks) ? "rank" : "line";
}

/* The threads of a rank are neighbours. */
static void find_workers(struct timelines *all)
{
    bool are_threads = strcmp(all->noun, "thread") == 0;
    struct timeline *end = all->items + all->count;
    for (struct timeline *first = all->items, *next; first < end; first = next) {
        bool rank_communicates = false;
        for (next = first; next < end && next->rank == first->rank; next++)
            rank_communicates |= next->facts.communicates;
        for (struct timeline *item = first; item < next; item++)
            item->works_between_calls =
                are_threads && rank_communicates ? item->facts.communicates : item->facts.calls_mpi;
    }
}

struct timelines *timelines_build(const struct trace *trace, int map_number)
{
    static const struct slog2_map no_map = {.title = "Lines"};
    size_t map_count;
    const struct slog2_map *maps = slog2_maps(trace->file, &map_count);
    const struct slog2_map *map = map_count > 0 ? &maps[map_number] : &no_map;

    struct timelines *all = must_allocate(1, sizeof *all);
    all->title = map->title;
    all->noun = noun_for(trace, map);
    for (size_t i = 0; map->column_count > 1 && i < map->column_count; i++)
        append(all->heading, sizeof all->heading, map->labels[i]);
    all->items = must_allocate(trace->lines.count, sizeof *all->items);
    all->lines = must_allocate(trace->lines.count, sizeof *all->lines);
    all->of_line = must_allocate(trace->lines.count, sizeof *all->of_line);

    struct placed_line *placed = place_lines(trace, map);
    int rank_column = max_int(map_column_named(map, "rank"), 0);
    for (int i = 0; i < (int)trace->lines.count; i++) {
        int line = placed[i].line;
        if (i == 0 || compare_paths(&placed[i - 1], &placed[i]) != 0) {
            struct timeline *started = &all->items[all->count++];
            started->first_line = i;
            started->facts = trace->line_facts[line];
            name_timeline(started, &placed[i], trace->lines.ids[line], rank_column);
            all->label_length = max_int(all->label_length, (int)strlen(started->label));
        }
        struct timeline *timeline = &all->items[all->count - 1];
        timeline->line_count++;
        line_facts_merge(&timeline->facts, trace->line_facts[line]);
        all->lines[i] = line;
        all->of_line[line] = all->count - 1;
    }
    free(placed);
    find_workers(all);
    return all;
}

void timelines_free(struct timelines *timelines)
{
    if (!timelines)
        return;
    free(timelines->items);
    free(timelines->lines);
    free(timelines->of_line);
    free(timelines);
}

double timeline_busy(const struct timeline *timeline, struct slog2_span range, double in_calls,
                     double in_states)
{
    double running =
        timeline->works_between_calls ? span_length(timeline_life(timeline, range)) : in_states;
    return max_double(running - in_calls, 0);
}

static bool follows(const struct timelines *timelines, int before, int after)
{
    return after == before + 1 &&
           (int64_t)timelines->items[after].rank - timelines->items[before].rank <= 1;
}

void timelines_list(const struct timelines *timelines, const int *members, int count, char *text,
                    size_t room)
{
    static const char more[] = ",…";
    size_t used = 0;
    text[0] = '\0';
    for (int first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && follows(timelines, members[last], members[last + 1]))
            last++;
        char run[2 * sizeof timelines->items->label + 2];
        size_t length =
            (size_t)snprintf(run, sizeof run, "%s%s%s%s", first > 0 ? "," : "",
                             timelines->items[members[first]].label, last > first ? "-" : "",
                             last > first ? timelines->items[members[last]].label : "");
        bool fits = used + length + sizeof more <= room;
        snprintf(text + used, room - used, "%s", fits ? run : more);
        if (!fits)
            return;
        used += length;
    }
}

bool line_communicator(const struct trace *trace, int line, int32_t *communicator)
{
    size_t map_count;
    const struct slog2_map *maps = slog2_maps(trace->file, &map_count);
    for (const struct slog2_map *map = maps; map < maps + map_count; map++) {
        int column = map_column_named(map, "commID");
        for (size_t i = 0; column != NONE && i < map->line_count; i++)
            if (map->lines[i] == trace->lines.ids[line]) {
                *communicator = map->paths[i * map->column_count + (size_t)column];
                return true;
            }
    }
    return false;
}
