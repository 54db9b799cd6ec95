/* Which timelines a view has, in what order, and its window on them. */
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/number_list.h"
#include "viewer/render/view.h"

const char *const row_order_names[ROW_MEASURES + 1] = {"rank", "busy", "waiting", "cluster", NULL};

int view_place_of(const struct view *view, int timeline)
{
    for (int place = 0; place < view->order_count; place++)
        if (view->order[place] == timeline)
            return place;
    return NONE;
}

int view_tagged_count(const struct view *view)
{
    int count = 0;
    for (int place = 0; place < view->order_count; place++)
        count += view->tagged[view->order[place]];
    return count;
}

bool *view_rows_to_search(const struct view *view)
{
    bool any_tagged = view_tagged_count(view) > 0;
    bool *members = must_allocate((size_t)view->timelines->count, sizeof *members);
    for (int place = 0; place < view->order_count; place++)
        members[view->order[place]] = !any_tagged || view->tagged[view->order[place]];
    return members;
}

static void move_pins(int *order, int pinned, int from, int to)
{
    int *pins = must_copy(order + from, (size_t)pinned, sizeof *order);
    if (to > from)
        memmove(order + from, order + from + pinned, (size_t)(to - from) * sizeof *order);
    else
        memmove(order + to + pinned, order + to, (size_t)(from - to) * sizeof *order);
    memcpy(order + to, pins, (size_t)pinned * sizeof *order);
    free(pins);
}

void view_show_rows(struct view *view, int first, int count)
{
    view->count = min_int(max_int(count, view->pinned + 1), view->order_count);
    first = clamp_int(first, 0, view->order_count - view->count);
    if (view->pinned > 0) {
        int timeline = view_cursor_timeline(view);
        move_pins(view->order, view->pinned, view->first, first);
        view->cursor.place = view_place_of(view, timeline);
    }
    view->first = first;
    int place = view->cursor.place < first ? first + view->pinned : view->cursor.place;
    place = min_int(place, first + view->count - 1);
    if (place != view->cursor.place)
        view->cursor.part = 0;
    view->cursor.place = place;
}

void view_scroll_to(struct view *view, int timeline)
{
    int place = view_place_of(view, timeline);
    view->cursor.place = place;
    view_show_rows(view, clamp_int(view->first, place - view->count + 1, place), view->count);
}

int *view_listing(const struct view *view)
{
    int *listing = must_copy(view->order, (size_t)view->timelines->count, sizeof *listing);
    move_pins(listing, view->pinned, view->first, 0);
    return listing;
}

void view_use_listing(struct view *view, const int *listing, int count, int pinned)
{
    int timeline = view_cursor_timeline(view);
    int first = view->first;
    int shown = view->count == view->order_count ? count : view->count;
    memcpy(view->order, listing, (size_t)count * sizeof *listing);
    view->order_count = count;
    view->pinned = pinned;
    view->first = 0;
    if (view_place_of(view, timeline) == NONE) {
        timeline = listing[min_int(view->cursor.place, count - 1)];
        view->cursor.part = min_int(view->cursor.part, 0);
    }
    int part = view->cursor.part;
    view->cursor.place = 0;
    view_show_rows(view, first, shown);
    view_scroll_to(view, timeline);
    view->cursor.part = part;
}

void view_show_all_rows(struct view *view)
{
    int *listing = view_listing(view);
    bool *is_pinned = must_allocate((size_t)view->timelines->count, sizeof *is_pinned);
    int count = 0;
    for (; count < view->pinned; count++)
        is_pinned[listing[count]] = true;
    for (int timeline = 0; timeline < view->timelines->count; timeline++)
        if (!is_pinned[timeline])
            listing[count++] = timeline;
    view_use_listing(view, listing, count, view->pinned);
    view_show_rows(view, 0, count);
    view->ordered = (struct row_order){0};
    free(view->cluster);
    view->cluster = NULL;
    free(is_pinned);
    free(listing);
}

bool view_keep_timelines(struct view *view, const bool *kept)
{
    int *listing = view_listing(view);
    int count = 0;
    int pinned = 0;
    for (int i = 0; i < view->order_count; i++)
        if (kept[listing[i]]) {
            listing[count++] = listing[i];
            pinned += i < view->pinned;
        }
    if (count > 0)
        view_use_listing(view, listing, count, pinned);
    free(listing);
    return count > 0;
}

bool view_keep_ranks(struct view *view, const char *number_list)
{
    bool *kept = must_allocate((size_t)view->timelines->count, sizeof *kept);
    int missing = 0;
    for (int i = 0; i < view->timelines->count; i++) {
        kept[i] = number_list_contains(number_list, view->timelines->items[i].rank);
        missing += kept[i];
    }
    for (int place = 0; place < view->order_count; place++)
        missing -= kept[view->order[place]];
    if (missing > 0)
        view_show_all_rows(view);
    bool any = view_keep_timelines(view, kept);
    if (any)
        view_show_rows(view, 0, view->order_count);
    free(kept);
    return any;
}
