#include "viewer/render/rows.h"

#include <inttypes.h>
#include <stdio.h>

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
        if (member >= 0 && member < view->count)
            shown.timelines[shown.count++] = hints->outliers.timelines[i];
    }
    return shown;
}

void rows_build(struct row_set *rows, const struct view *view, const struct row_hints *hints,
                int fold_height)
{
    struct outliers outliers = outliers_shown(view, hints, fold_height);
    rows->count = 0;
    rows->fold = 1;
    while (view->count > fold_height && view->count > rows->fold * (fold_height - outliers.count))
        rows->fold *= 2;

    for (int first = 0; first < view->count; first += rows->fold) {
        int count = min_int(rows->fold, view->count - first);
        if (rows->fold == 1)
            add_timeline(rows, view, hints, first);
        else
            add_row(rows, (struct row){count > 1 ? ROW_FOLD : ROW_TIMELINE, first, count, 0});
        for (int member = first; count > 1 && member < first + count; member++)
            if (outliers_include(&outliers, view->order[view->first + member]))
                add_row(rows, (struct row){ROW_OUTLIER, member, 1, 0});
    }
}

void rows_scroll_to_cursor(struct row_set *rows, const struct view *view, int height)
{
    rows->visible = min_int(rows->count, height);
    int cursor = rows_cursor_row(rows, view);
    rows->scroll = clamp_int(rows->scroll, cursor - rows->visible + 1, cursor);
    rows->scroll = clamp_int(rows->scroll, 0, rows->count - rows->visible);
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
    int row = max_int(rows_find(rows->items, rows->count, view->cursor.place - view->first), 0);
    /* A part of -1 stands for the fold above an outlier, whose members may all be outliers. */
    while (view->cursor.part < 0 && rows->items[row].kind == ROW_OUTLIER)
        row--;
    for (int part = 0;
         part < view->cursor.part && row + 1 < rows->count && row_is_part(&rows->items[row + 1]);
         part++)
        row++;
    return row;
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

struct row_name row_label(const struct row *row, const struct survey_plan *plan,
                          const struct trace *trace)
{
    const char *first = member_timeline(plan, row->first)->label;
    const char *last = member_timeline(plan, row->first + row->count - 1)->label;
    struct row_name name;
    int32_t communicator;
    if (row->kind == ROW_FOLD)
        snprintf(name.text, sizeof name.text, "%s-%s", first, last);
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
        snprintf(name.text, sizeof name.text, "%ss %.60s", noun, row_label(row, plan, trace).text);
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
