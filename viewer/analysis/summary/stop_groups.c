/* The table of stops. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/summary/rank_text.h"
#include "viewer/analysis/summary/stops.h"

const struct column stop_columns[STOP_COLUMNS] = {
    {NULL, "ranks", UNIT_TEXT, 0},
    {"ranks", NULL, UNIT_TEXT, 0},
    {"count", NULL, UNIT_COUNT, 0},
    {"category", "last state", UNIT_TEXT, 0},
    {"first_start_s", "first came", UNIT_TIME, 2},
    {"last_start_s", "last came", UNIT_TIME, 1},
    {"last_end_s", NULL, UNIT_TIME, 0},
    {"status", NULL, UNIT_TEXT, 0},
    {"waits_for", NULL, UNIT_TEXT, 0},
    {NULL, "status", UNIT_TEXT, 0},
};

static const char *const statuses[] = {
    [STOP_IN_CALL] = "unfinished", [STOP_IN_STATE] = "unfinished", [STOP_RUNNING] = "running",
    [STOP_RETURNED] = "returned",  [STOP_SILENT] = "silent",       [STOP_POLLING] = "polling",
};

struct group {
    const int *timelines;
    int count;
    enum stop_kind kind;
};

static int compare_stops(const struct stop *a, const struct stop *b)
{
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    if (a->family != b->family)
        return a->family - b->family;
    if (a->after != b->after)
        return a->after - b->after;
    if (a->absence != b->absence)
        return a->absence - b->absence;
    return (a->peer > b->peer) - (a->peer < b->peer);
}

static int compare_timelines(const void *left, const void *right, void *context)
{
    const struct stop *stops = context;
    int a = *(const int *)left;
    int b = *(const int *)right;
    int order = compare_stops(&stops[a], &stops[b]);
    return order != 0 ? order : a - b;
}

static int compare_groups(const void *left, const void *right)
{
    const struct group *a = left;
    const struct group *b = right;
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    return a->count != b->count ? a->count - b->count : a->timelines[0] - b->timelines[0];
}

/* Takes the text over. */
static double keep_text(struct table *table, char *text)
{
    double value = text ? table_text(table, "%s", text) : (double)NAN;
    free(text);
    return value;
}

static const char *name_of(const struct stops *stops, int family)
{
    return family_name(stops->activity->families, stops->activity->question->trace, family);
}

static char *remark_on(const struct stops *stops, const struct stop *stop, const char *awaited)
{
    if (awaited)
        return must_format("waiting for %s", awaited);
    if (stop->after != NONE)
        return must_format("unfinished, after %.40s", name_of(stops, stop->after));
    return must_copy_text(statuses[stop->kind]);
}

static void add_group(const struct stops *stops, const struct group *group, struct table *table)
{
    const struct timelines *timelines = stops->activity->question->timelines;
    const struct stop *first = &stops->timelines[group->timelines[0]];
    double last_start = -INFINITY;
    double until = -INFINITY;
    for (int i = 0; i < group->count; i++) {
        const struct stop *stop = &stops->timelines[group->timelines[i]];
        first = stop->state.span.start < first->state.span.start ? stop : first;
        last_start = max_double(last_start, stop->state.span.start);
        until = max_double(until, stop->state.span.end);
    }
    bool is_silent = group->kind == STOP_SILENT;
    bool has_end = group->kind == STOP_RETURNED || group->kind == STOP_RUNNING;
    char *awaited = stop_awaited_text(stops, group->timelines[0]);
    double remark = keep_text(table, remark_on(stops, first, awaited));
    double brief = keep_text(table, brief_ranks_text(timelines, group->timelines, group->count));
    double ranks = keep_text(table, all_ranks_text(timelines, group->timelines, group->count));
    double name = is_silent ? NAN : table_text(table, "%s", name_of(stops, first->family));
    double status = table_text(table, "%s", statuses[group->kind]);
    table_add(table,
              is_silent ? place_of(group->timelines[0], NONE)
                        : place_of_occurrence(timelines, first->state),
              (double[]){brief, ranks, group->count, name,
                         is_silent ? NAN : first->state.span.start, is_silent ? NAN : last_start,
                         has_end ? until : NAN, status, keep_text(table, awaited), remark});
}

void stops_tabulate(const struct stops *stops, struct table *table)
{
    const struct question *question = stops->activity->question;
    int *members = must_allocate((size_t)question->timelines->count, sizeof *members);
    size_t count = 0;
    for (int i = 0; i < question->timelines->count; i++)
        if (question->members[i])
            members[count++] = i;
    qsort_r(members, count, sizeof *members, compare_timelines, stops->timelines);

    struct group *groups = must_allocate(count, sizeof *groups);
    size_t group_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct stop *stop = &stops->timelines[members[i]];
        if (i == 0 || compare_stops(&stops->timelines[members[i - 1]], stop) != 0)
            groups[group_count++] = (struct group){&members[i], 0, stop->kind};
        groups[group_count - 1].count++;
    }
    qsort(groups, group_count, sizeof *groups, compare_groups);
    for (size_t i = 0; i < group_count; i++)
        add_group(stops, &groups[i], table);
    free(groups);
    free(members);
}
