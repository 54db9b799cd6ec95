#include "viewer/render/bookmarks.h"

#include "viewer/render/frame.h"

bool bookmarks_equal(const struct bookmarks *a, const struct bookmarks *b)
{
    if (a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (a->items[i].time != b->items[i].time || a->items[i].line != b->items[i].line)
            return false;
    return true;
}

static bool comes_before(struct bookmark a, struct bookmark b)
{
    return a.time != b.time ? a.time < b.time : a.line < b.line;
}

bool bookmarks_add(struct bookmarks *bookmarks, struct bookmark bookmark)
{
    if (bookmarks->count == MOST_BOOKMARKS)
        return false;
    int at = bookmarks->count++;
    for (; at > 0 && comes_before(bookmark, bookmarks->items[at - 1]); at--)
        bookmarks->items[at] = bookmarks->items[at - 1];
    bookmarks->items[at] = bookmark;
    return true;
}

void bookmarks_remove(struct bookmarks *bookmarks, int index)
{
    bookmarks->count--;
    for (int i = index; i < bookmarks->count; i++)
        bookmarks->items[i] = bookmarks->items[i + 1];
}

void draw_bookmarks(const struct frame *frame, const struct axis *axis, struct rect line)
{
    const struct bookmarks *bookmarks = &frame->view->bookmarks;
    for (int i = 0; i < bookmarks->count; i++) {
        double time = bookmarks->items[i].time;
        int x = line.x + line.width - axis->columns + axis_column(axis, time);
        const struct glyph *under = grid_at(frame->grid, x, line.y);
        if (!under || x < line.x || !span_holds(axis->span, time))
            continue;
        struct style style = frame_style(frame, ROLE_STRONG);
        style.paper = under->style.paper;
        grid_put(frame->grid, x, line.y, U'◆', style);
    }
}
