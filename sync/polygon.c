#include "sync/polygon.h"

#include <math.h>
#include <stdlib.h>

#include "common/bounds.h"
#include "common/memory.h"

enum { SLACK_HALVINGS = 12 };

/* side * (offset + skew * at - bound) >= 0 */
struct half_plane {
    double at, bound, side;
};

struct cutter {
    struct half_plane *planes;
    size_t plane_count;
    struct corner *corners, *spare;
    size_t count;
};

static double distance(struct half_plane plane, struct corner corner, double slack)
{
    return plane.side * (corner.offset + corner.skew * plane.at - plane.bound) + slack;
}

static void cut(struct cutter *cutter, struct half_plane plane, double slack)
{
    size_t kept = 0;
    size_t room = cutter->plane_count + 4;
    for (size_t i = 0; i < cutter->count && kept < room; i++) {
        struct corner here = cutter->corners[i];
        struct corner next = cutter->corners[(i + 1) % cutter->count];
        double inside = distance(plane, here, slack);
        double next_inside = distance(plane, next, slack);
        if (inside >= 0)
            cutter->spare[kept++] = here;
        if ((inside >= 0) != (next_inside >= 0)) {
            double along = inside / (inside - next_inside);
            cutter->spare[kept++] =
                (struct corner){here.offset + along * (next.offset - here.offset),
                                here.skew + along * (next.skew - here.skew)};
        }
    }
    struct corner *corners = cutter->spare;
    cutter->spare = cutter->corners;
    cutter->corners = corners;
    cutter->count = kept;
}

/* Starts between the first plane and the last, which bound the offset from opposite sides. */
static bool cut_all(struct cutter *cutter, double slack)
{
    struct half_plane below = cutter->planes[0];
    struct half_plane above = cutter->planes[cutter->plane_count - 1];
    double low = below.bound - slack - MOST_SKEW * fabs(below.at);
    double high = above.bound + slack + MOST_SKEW * fabs(above.at);
    cutter->corners[0] = (struct corner){low, -MOST_SKEW};
    cutter->corners[1] = (struct corner){high, -MOST_SKEW};
    cutter->corners[2] = (struct corner){high, MOST_SKEW};
    cutter->corners[3] = (struct corner){low, MOST_SKEW};
    cutter->count = low <= high ? 4 : 0;
    for (size_t i = 0; i < cutter->plane_count; i++)
        cut(cutter, cutter->planes[i], slack);
    return cutter->count > 0;
}

/* About the least slack that leaves a polygon, which is then in the cutter. */
static double find_slack(struct cutter *cutter, double tolerance)
{
    if (cut_all(cutter, tolerance))
        return 0;
    double enough = 1e-9;
    while (!cut_all(cutter, tolerance + enough))
        enough *= 2;
    double too_little = enough / 2;
    for (int i = 0; i < SLACK_HALVINGS; i++) {
        double between = (enough + too_little) / 2;
        *(cut_all(cutter, tolerance + between) ? &enough : &too_little) = between;
    }
    cut_all(cutter, tolerance + enough);
    return enough;
}

static struct corner centre_of(const struct corner *corners, size_t count)
{
    struct corner first = corners[0];
    struct corner moment = {0, 0};
    struct corner mean = {0, 0};
    double area = 0;
    for (size_t i = 1; i < count; i++) {
        struct corner a = {corners[i - 1].offset - first.offset, corners[i - 1].skew - first.skew};
        struct corner b = {corners[i].offset - first.offset, corners[i].skew - first.skew};
        double triangle = fabs(a.offset * b.skew - a.skew * b.offset);
        area += triangle;
        moment.offset += triangle * (a.offset + b.offset) / 3;
        moment.skew += triangle * (a.skew + b.skew) / 3;
        mean.offset += b.offset / (double)count;
        mean.skew += b.skew / (double)count;
    }
    return area > 0 ? (struct corner){first.offset + moment.offset / area,
                                      first.skew + moment.skew / area}
                    : (struct corner){first.offset + mean.offset, first.skew + mean.skew};
}

/* With a bound on one side only, the clock is moved no further than it must be. */
static struct polygon open_polygon(const struct cutter *cutter, double tolerance)
{
    double offset = 0;
    for (const struct half_plane *plane = cutter->planes;
         plane < cutter->planes + cutter->plane_count; plane++)
        if (plane->side * (offset - plane->bound) < 0)
            offset = plane->bound + plane->side * 2 * tolerance;
    return (struct polygon){.centre = {offset, 0}, .error = {INFINITY, INFINITY}};
}

static struct polygon closed_polygon(struct cutter *cutter, double tolerance)
{
    struct polygon polygon = {.slack = find_slack(cutter, tolerance)};
    polygon.count = cutter->count;
    polygon.corners = must_copy(cutter->corners, cutter->count, sizeof *polygon.corners);
    polygon.centre = centre_of(polygon.corners, polygon.count);
    for (const struct corner *c = polygon.corners; c < polygon.corners + polygon.count; c++) {
        polygon.error.offset =
            max_double(polygon.error.offset, fabs(c->offset - polygon.centre.offset));
        polygon.error.skew = max_double(polygon.error.skew, fabs(c->skew - polygon.centre.skew));
    }
    polygon.error.offset += polygon.slack;
    return polygon;
}

struct polygon polygon_of(const struct hull *incoming, const struct hull *outgoing, double origin,
                          double tolerance)
{
    size_t count = incoming->count + outgoing->count;
    struct cutter cutter = {must_allocate(count, sizeof *cutter.planes), 0,
                            must_allocate(count + 6, sizeof *cutter.corners),
                            must_allocate(count + 6, sizeof *cutter.corners), 0};
    for (size_t i = 0; i < incoming->count; i++) {
        struct passage p = incoming->points[i];
        cutter.planes[cutter.plane_count++] =
            (struct half_plane){p.received - origin, p.sent - p.received, 1};
    }
    for (size_t i = 0; i < outgoing->count; i++) {
        struct passage p = outgoing->points[i];
        cutter.planes[cutter.plane_count++] =
            (struct half_plane){p.sent - origin, p.received - p.sent, -1};
    }
    struct polygon polygon = incoming->count > 0 && outgoing->count > 0
                                 ? closed_polygon(&cutter, tolerance)
                                 : open_polygon(&cutter, tolerance);
    free(cutter.planes);
    free(cutter.corners);
    free(cutter.spare);
    return polygon;
}
