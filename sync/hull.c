#include "sync/hull.h"

#include <stdlib.h>

#include "common/memory.h"

enum { WORTH_TIGHTENING = 16 };

static int compare_passages(const void *left, const void *right)
{
    const struct passage *a = left;
    const struct passage *b = right;
    if (a->sent != b->sent)
        return a->sent < b->sent ? -1 : 1;
    return (a->received > b->received) - (a->received < b->received);
}

/* Whether `middle` is faster than the line from `left` to `right`. Delays keep more digits than
 * times of arrival would. */
static bool is_below(struct passage left, struct passage middle, struct passage right)
{
    double left_delay = left.received - left.sent;
    return (middle.received - middle.sent - left_delay) * (right.sent - left.sent) <
           (right.received - right.sent - left_delay) * (middle.sent - left.sent);
}

void hull_tighten(struct hull *hull)
{
    struct passage *points = hull->points;
    if (hull->count < 2)
        return;
    qsort(points, hull->count, sizeof *points, compare_passages);
    size_t kept = 1;
    for (size_t i = 1; i < hull->count; i++) {
        if (points[i].sent == points[kept - 1].sent)
            continue;
        while (kept > 1 && !is_below(points[kept - 2], points[kept - 1], points[i]))
            kept--;
        points[kept++] = points[i];
    }
    hull->count = kept;
}

void hull_add(struct hull *hull, struct passage passage)
{
    /* Most messages are slow, and fall between two that are not. */
    while (hull->count > 1 &&
           hull->points[hull->count - 2].sent < hull->points[hull->count - 1].sent &&
           hull->points[hull->count - 1].sent < passage.sent &&
           !is_below(hull->points[hull->count - 2], hull->points[hull->count - 1], passage))
        hull->count--;
    if (hull->count == hull->room && hull->count >= WORTH_TIGHTENING) {
        hull_tighten(hull);
        must_reserve(hull->points, hull->room, 2 * hull->count);
    }
    must_append(hull->points, hull->count, hull->room) = passage;
}
