#include "viewer/render/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

/* The narrowest view: no clock is finer, and a double still tells its columns apart. */
#define SHORTEST_VIEW 1e-9
#define SHORTEST_VIEW_OVER_TIME 2e-13

enum { SMALLEST_PART_OF_VIEW = 40 };

struct view view_of_everything(struct trace *trace)
{
    struct view view = {
        .trace = trace,
        .time = trace->span,
        .hidden = must_allocate((size_t)trace->category_count, sizeof *view.hidden),
        .cursor.time = trace->span.start + span_length(trace->span) / 2,
    };
    view_use_map(&view, 0);
    return view;
}

struct view view_copy(const struct view *view)
{
    struct view copy = *view;
    size_t timelines = (size_t)view->timelines->count;
    copy.order = must_copy(view->order, timelines, sizeof *view->order);
    copy.expansion = must_copy(view->expansion, timelines, sizeof *view->expansion);
    copy.tagged = must_copy(view->tagged, timelines, sizeof *view->tagged);
    if (view->cluster)
        copy.cluster = must_copy(view->cluster, timelines, sizeof *view->cluster);
    copy.picture = picture_copy(&view->picture);
    copy.hidden =
        must_copy(view->hidden, (size_t)view->trace->category_count, sizeof *view->hidden);
    return copy;
}

static void free_rows(struct view *view)
{
    free(view->order);
    free(view->cluster);
    free(view->tagged);
    free(view->expansion);
}

void view_free(struct view *view)
{
    free_rows(view);
    picture_free(&view->picture);
    free(view->hidden);
    *view = (struct view){0};
}

static bool same_folds(const struct view *a, const struct view *b)
{
    if (!a->cluster || !b->cluster)
        return a->cluster == b->cluster;
    return memcmp(a->cluster, b->cluster, (size_t)a->timelines->count * sizeof *a->cluster) == 0;
}

static bool same_rows(const struct view *a, const struct view *b)
{
    size_t timelines = (size_t)a->timelines->count;
    return a->map == b->map && a->order_count == b->order_count && a->first == b->first &&
           a->count == b->count && a->pinned == b->pinned && a->ordered.by == b->ordered.by &&
           a->ordered.reversed == b->ordered.reversed && a->ordered.pending == b->ordered.pending &&
           memcmp(a->order, b->order, (size_t)a->order_count * sizeof *a->order) == 0 &&
           memcmp(a->tagged, b->tagged, timelines * sizeof *a->tagged) == 0 &&
           memcmp(a->expansion, b->expansion, timelines) == 0 && same_folds(a, b);
}

bool views_equal(const struct view *a, const struct view *b)
{
    return same_span(a->time, b->time) && same_rows(a, b) && a->message_mode == b->message_mode &&
           memcmp(a->hidden, b->hidden, (size_t)a->trace->category_count) == 0 &&
           pictures_equal(&a->picture, &b->picture) &&
           bookmarks_equal(&a->bookmarks, &b->bookmarks) && a->has_selection == b->has_selection &&
           (!a->has_selection || same_occurrence(&a->selection, &b->selection)) &&
           a->range_state == b->range_state && same_span(a->range, b->range);
}

static double allowed_length(const struct view *view, double length)
{
    struct slog2_span whole = view->trace->span;
    double furthest = max_double(fabs(whole.start), fabs(whole.end));
    double shortest = max_double(SHORTEST_VIEW, furthest * SHORTEST_VIEW_OVER_TIME);
    return min_double(max_double(length, shortest), span_length(whole));
}

void view_show_time(struct view *view, struct slog2_span time)
{
    struct slog2_span whole = view->trace->span;
    double length = allowed_length(view, span_length(time));
    if (length != span_length(time)) {
        time.start += (span_length(time) - length) / 2;
        time.end = time.start + length;
    }
    /* Zooming out as often as in must end on the whole trace, whatever was rounded on the way. */
    if (length > span_length(whole) * (1 - 1e-6))
        time = whole;
    else if (time.start < whole.start)
        time = (struct slog2_span){whole.start, whole.start + length};
    else if (time.end > whole.end)
        time = (struct slog2_span){whole.end - length, whole.end};
    view->time = time;
    if (!span_holds(time, view->cursor.time))
        view->cursor.time = time.start + span_length(time) / 2;
}

void view_zoom(struct view *view, double factor, double anchor)
{
    double length = allowed_length(view, span_length(view->time) * factor);
    double start = anchor - (anchor - view->time.start) * length / span_length(view->time);
    view_show_time(view, (struct slog2_span){start, start + length});
}

void view_pan(struct view *view, double seconds)
{
    double cursor_offset = view->cursor.time - view->time.start;
    view_show_time(view, (struct slog2_span){view->time.start + seconds, view->time.end + seconds});
    view->cursor.time = view->time.start + cursor_offset;
}

void view_centre_on(struct view *view, double time)
{
    view_pan(view, time - (view->time.start + view->time.end) / 2);
}

void view_show_in_context(struct view *view, struct slog2_span span)
{
    double margin = span_length(span) * (CONTEXT_LENGTHS - 1) / 2;
    view_show_time(view, (struct slog2_span){span.start - margin, span.end + margin});
}

bool view_shows_plainly(const struct view *view, double length)
{
    double width = span_length(view->time);
    return length >= width / SMALLEST_PART_OF_VIEW && length <= width;
}

int view_cursor_line(const struct view *view)
{
    if (view->has_selection)
        return view->selection.line;
    const struct timelines *timelines = view->timelines;
    return timelines->lines[timelines->items[view_cursor_timeline(view)].first_line];
}

void view_use_map(struct view *view, int map)
{
    int line = view->timelines ? view_cursor_line(view) : NONE;
    free_rows(view);
    view->map = map;
    view->timelines = trace_timelines(view->trace, map);
    size_t timelines = (size_t)view->timelines->count;
    view->order = must_allocate(timelines, sizeof *view->order);
    view->cluster = NULL;
    view->tagged = must_allocate(timelines, sizeof *view->tagged);
    view->expansion = must_allocate(timelines, sizeof *view->expansion);
    view->first = view->pinned = view->cursor.place = view->cursor.part = 0;
    view_show_all_rows(view);
    view->cursor.place = max_int(timeline_of(view->timelines, line), 0);
}

void view_settle_selection(struct view *view)
{
    if (!view->has_selection)
        return;
    struct slog2_span seen = span_clip(view->selection.span, view->time);
    view->has_selection =
        span_length(seen) >= 0 &&
        view_cursor_timeline(view) == timeline_of(view->timelines, view->selection.line);
    if (view->has_selection)
        view->cursor.time = clamp_double(view->cursor.time, seen.start, seen.end);
}

bool view_hide(struct view *view, const char *pattern)
{
    bool any = false;
    for (int i = 0; i < view->trace->category_count; i++) {
        const struct category *category = &view->trace->categories[i];
        if (!category->is_preview && category_matches(category, pattern))
            any = view->hidden[i] = true;
    }
    return any;
}

void view_drop_hidden_selection(struct view *view)
{
    if (view->has_selection && view->hidden[view->selection.category])
        view->has_selection = false;
}

int view_hidden_count(const struct view *view)
{
    int count = 0;
    for (int i = 0; i < view->trace->category_count; i++)
        count += view->hidden[i];
    return count;
}

bool view_range(const struct view *view, struct slog2_span *range)
{
    double anchor = view->range.start;
    *range = view->range;
    if (view->range_state == RANGE_OPEN)
        *range = (struct slog2_span){min_double(anchor, view->cursor.time),
                                     max_double(anchor, view->cursor.time)};
    return view->range_state != RANGE_NONE;
}
