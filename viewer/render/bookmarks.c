#include "viewer/render/bookmarks.h"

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
