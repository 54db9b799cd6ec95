#include "viewer/render/rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

static void add_row(struct row_set *rows, struct row row)
{
    must_reserve(rows->items, rows->room, (size_t)rows->count + 1);
    rows->items[rows->count++] = row;
}

static void add_timeline(struct row_set *rows, const struct view *view,
                         const struct row_hints *hints, int member)
{
    int timeline = view->order[view->first + member];
    add_row(rows, (struct row){ROW_TIMELINE, member, 1, 0});
    if (view->expansion[timeline] == EXPAND_NOT)
        return;
    bool by_line = view->expansion[timeline] == EXPAND_LINES;
    int parts = by_line ? view->timelines->items[timeline].line_count : hints->depths[timeline];
    for (int part = 0; part < max_int(parts, 1); part++)
        add_row(rows, (struct row){by_line ? ROW_LINE : ROW_DEPTH, member, 1, part});
}

/* The outliers inside the window, as many as the height can spare. */
static struct outliers outliers_shown(const struct view *view, const struct row_hints *hints,
                                      int fold_height)
{
    struct outliers shown = {0};
    for (int i = 0; i < hints->outliers.count && shown.count < fold_height / 2; i++) {
        int member = view_place_of(view, hints->outliers.timelines[i]) - view->first;
        if (member >= view->pinned && member < view->count)
            shown.timelines[shown.count++] = hints->outliers.timelines[i];
    }
    return shown;
}

static int cluster_of(const struct view *view, int member)
{
    return view->cluster[view->order[view->first + member]];
}

/* Where the run of members that share this one's cluster ends. */
static int cluster_end(const struct view *view, int member)
{
    int end = member + 1;
    while (end < view->count && cluster_of(view, end) == cluster_of(view, member))
        end++;
    return end;
}

/* Zooming in opens the clusters: once all members fit, or only one cluster is left. */
static bool folds_are_clusters(const struct view *view, int fold_height)
{
    return view->cluster && (view->count == view->order_count || view->count > fold_height) &&
           view->pinned < view->count && cluster_end(view, view->pinned) < view->count;
}

static int fold_size(int members, int height, int outliers)
{
    int fold = 1;
    while (members > height && members > fold * (height - outliers))
        fold *= 2;
    return fold;
}

static void add_fold(struct row_set *rows, const struct view *view, const struct outliers *outliers,
                     int first, int count)
{
    add_row(rows,
            (struct row){ROW_FOLD, first, count, rows->by_cluster ? cluster_of(view, first) : 0});
    for (int member = first; member < first + count; member++)
        if (outliers_include(outliers, view->order[view->first + member]))
            add_row(rows, (struct row){ROW_OUTLIER, member, 1, 0});
}

void rows_build(struct row_set *rows, const struct view *view, const struct row_hints *hints,
                int fold_height)
{
    int height = max_int(fold_height - view->pinned, 1);
    struct outliers outliers = outliers_shown(view, hints, height);
    rows->count = rows->pins_at = 0;
    rows->by_cluster = folds_are_clusters(view, fold_height);
    rows->fold =
        rows->by_cluster ? 1 : fold_size(view->count - view->pinned, height, outliers.count);

    for (int member = 0; member < view->pinned; member++)
        add_timeline(rows, view, hints, member);
    rows->pinned = rows->count;
    for (int first = view->pinned, count; first < view->count; first += count) {
        count = rows->by_cluster ? cluster_end(view, first) - first
                                 : min_int(rows->fold, view->count - first);
        if (count > 1)
            add_fold(rows, view, &outliers, first, count);
        else if (rows->fold > 1)
            add_row(rows, (struct row){ROW_TIMELINE, first, 1, 0});
        else
            add_timeline(rows, view, hints, first);
    }
}

static void move_pins_down(struct row_set *rows, int to)
{
    struct row *pins = must_copy(rows->items, (size_t)rows->pinned, sizeof *pins);
    memmove(rows->items, rows->items + rows->pinned, (size_t)to * sizeof *pins);
    memcpy(rows->items + to, pins, (size_t)rows->pinned * sizeof *pins);
    rows->pins_at = to;
    free(pins);
}

void rows_scroll_to_cursor(struct row_set *rows, const struct view *view, int height)
{
    rows->visible = min_int(rows->count, height);
    /* Pinned rows that would leave no room for others scroll like them. */
    if (rows->pinned >= rows->visible)
        rows->pinned = 0;
    int cursor = rows_cursor_row(rows, view);
    if (cursor >= rows->pinned)
        rows->scroll = clamp_int(rows->scroll, cursor - rows->visible + 1, cursor - rows->pinned);
    rows->scroll = clamp_int(rows->scroll, 0, rows->count - rows->visible);
    if (rows->pinned > 0)
        move_pins_down(rows, rows->scroll);
}

int rows_find(const struct row *rows, int count, int member)
{
    int found = NONE;
    for (int i = 0; i < count; i++)
        if (!row_is_part(&rows[i]) && member >= rows[i].first &&
            member < rows[i].first + rows[i].count)
            found = i;
    return found;
}

int rows_cursor_row(const struct row_set *rows, const struct view *view)
{
    int member = view->cursor.place - view->first;
    int part = view->cursor.part;
    int found = NONE;
    for (int i = 0; i < rows->count; i++) {
        const struct row *row = &rows->items[i];
        if (member < row->first || member >= row->first + row->count)
            continue;
        /* A part of -1 stands for the fold above an outlier, whose members may all be outliers. */
        if (found == NONE || (row_is_part(row) ? row->part < part : part >= 0))
            found = i;
    }
    return max_int(found, 0);
}

void rows_put_cursor(const struct row_set *rows, int row, struct view *view)
{
    const struct row *item = &rows->items[row];
    view->cursor.place = view->first + item->first;
    view->cursor.part = row_is_part(item) ? item->part + 1 : item->kind == ROW_FOLD ? -1 : 0;
}

static const struct timeline *member_timeline(const struct survey_plan *plan, int member)
{
    return &plan->timelines->items[plan->members[member]];
}

static int line_of(const struct row *row, const struct survey_plan *plan)
{
    return plan->timelines->lines[member_timeline(plan, row->first)->first_line + row->part];
}

/* Whether the members are neighbours, in rising or falling order. */
static bool is_run(const int *members, int count)
{
    int step = members[1] > members[0] ? 1 : -1;
    for (int i = 1; i < count; i++)
        if (members[i] != members[i - 1] + step)
            return false;
    return true;
}

static struct row_name fold_label(const struct row *row, const struct survey_plan *plan)
{
    const char *first = member_timeline(plan, row->first)->label;
    const char *last = member_timeline(plan, row->first + row->count - 1)->label;
    struct row_name name;
    if (row->part > 0)
        snprintf(name.text, sizeof name.text, "C%d×%d", row->part, row->count);
    else if (is_run(&plan->members[row->first], row->count))
        snprintf(name.text, sizeof name.text, "%s-%s", first, last);
    else
        snprintf(name.text, sizeof name.text, "%s+%d", first, row->count - 1);
    return name;
}

static int compare_ints(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

static struct row_name fold_description(const struct row *row, const struct survey_plan *plan)
{
    const char *noun = plan->timelines->noun;
    int *members = must_copy(&plan->members[row->first], (size_t)row->count, sizeof *members);
    qsort(members, (size_t)row->count, sizeof *members, compare_ints);
    char list[28];
    timelines_list(plan->timelines, members, row->count, list, sizeof list);
    struct row_name name;
    if (row->part > 0)
        snprintf(name.text, sizeof name.text, "cluster %d, %ss %s", row->part, noun, list);
    else if (is_run(members, row->count))
        snprintf(name.text, sizeof name.text, "%ss %s-%s", noun,
                 plan->timelines->items[members[0]].label,
                 plan->timelines->items[members[row->count - 1]].label);
    else
        snprintf(name.text, sizeof name.text, "%d %ss %s", row->count, noun, list);
    free(members);
    return name;
}

struct row_name row_label(const struct row *row, const struct survey_plan *plan,
                          const struct trace *trace)
{
    const char *first = member_timeline(plan, row->first)->label;
    struct row_name name;
    int32_t communicator;
    if (row->kind == ROW_FOLD)
        name = fold_label(row, plan);
    else if (row->kind == ROW_DEPTH)
        snprintf(name.text, sizeof name.text, "└d%d", row->part + 1);
    else if (row->kind != ROW_LINE)
        snprintf(name.text, sizeof name.text, "%s%s", row->kind == ROW_OUTLIER ? "! " : "", first);
    else if (line_communicator(trace, line_of(row, plan), &communicator))
        snprintf(name.text, sizeof name.text, "└c%" PRId32, communicator);
    else
        snprintf(name.text, sizeof name.text, "└#%" PRId32, trace->lines.ids[line_of(row, plan)]);
    return name;
}

struct row_name row_description(const struct row *row, const struct survey_plan *plan,
                                const struct trace *trace)
{
    const char *noun = plan->timelines->noun;
    const char *first = member_timeline(plan, row->first)->label;
    struct row_name name;
    int32_t communicator;
    if (row->kind == ROW_FOLD)
        name = fold_description(row, plan);
    else if (row->kind == ROW_DEPTH)
        snprintf(name.text, sizeof name.text, "%s %s, depth %d", noun, first, row->part + 1);
    else if (row->kind != ROW_LINE)
        snprintf(name.text, sizeof name.text, "%s %s", noun, first);
    else if (line_communicator(trace, line_of(row, plan), &communicator))
        snprintf(name.text, sizeof name.text, "%s %s, communicator %" PRId32, noun, first,
                 communicator);
    else
        snprintf(name.text, sizeof name.text, "%s %s, line ID %" PRId32, noun, first,
                 trace->lines.ids[line_of(row, plan)]);
    return name;
}
