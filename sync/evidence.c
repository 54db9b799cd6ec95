#include "sync/evidence.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/bounds.h"
#include "common/memory.h"

#define FIRST_SLAB 0x1p-20

void evidence_know_clock(struct evidence *evidence, uint32_t clock)
{
    while (evidence->clock_count <= clock)
        must_append(evidence->clocks, evidence->clock_count, evidence->clock_room) =
            (struct clock_span){INFINITY, -INFINITY};
}

static uint64_t slab_of(const struct evidence *evidence, double time)
{
    double slab = floor(time / evidence->slab) + 0.0;
    uint64_t bits;
    memcpy(&bits, &slab, sizeof bits);
    /* A whole number's low bits are all zero, and would hash badly. */
    return bits ^ bits >> 32;
}

static void add_to_hull(struct evidence *evidence, uint32_t route, struct passage passage)
{
    struct key key = {slab_of(evidence, passage.sent), slab_of(evidence, passage.received), route};
    uint32_t place =
        key_table_find_or_put(&evidence->part_places, key, (uint32_t)evidence->part_count);
    if (place == evidence->part_count)
        must_append(evidence->parts, evidence->part_count, evidence->part_room) =
            (struct route_part){.route = route};
    hull_add(&evidence->parts[place].hull, passage);
}

static void widen_slabs(struct evidence *evidence, double length)
{
    evidence->slab = max_double(evidence->slab, FIRST_SLAB);
    while (MOST_SLABS * evidence->slab < length)
        evidence->slab *= 2;
    struct route_part *parts = evidence->parts;
    size_t count = evidence->part_count;
    evidence->parts = NULL;
    evidence->part_count = evidence->part_room = 0;
    key_table_free(&evidence->part_places);
    for (size_t i = 0; i < count; i++) {
        for (size_t point = 0; point < parts[i].hull.count; point++)
            add_to_hull(evidence, parts[i].route, parts[i].hull.points[point]);
        free(parts[i].hull.points);
    }
    free(parts);
}

static void see_time(struct evidence *evidence, uint32_t clock, double time)
{
    evidence_know_clock(evidence, clock);
    struct clock_span *span = &evidence->clocks[clock];
    *span = (struct clock_span){min_double(span->first, time), max_double(span->last, time)};
    if (evidence->slab == 0 || span->last - span->first > MOST_SLABS * evidence->slab)
        widen_slabs(evidence, span->last - span->first);
}

void evidence_add(struct evidence *evidence, uint32_t from, uint32_t to, struct passage passage)
{
    see_time(evidence, from, passage.sent);
    see_time(evidence, to, passage.received);
    uint32_t route = key_table_find_or_put(&evidence->route_places, (struct key){from, to, 0},
                                           (uint32_t)evidence->route_count);
    if (route == evidence->route_count)
        must_append(evidence->routes, evidence->route_count, evidence->route_room) =
            (struct route){from, to, 0, 0};
    evidence->routes[route].count++;
    evidence->routes[route].backward += passage.received < passage.sent;
    add_to_hull(evidence, route, passage);
}

int64_t evidence_backward(const struct evidence *evidence)
{
    int64_t count = 0;
    for (size_t i = 0; i < evidence->route_count; i++)
        count += evidence->routes[i].backward;
    return count;
}

void evidence_free(struct evidence *evidence)
{
    for (size_t i = 0; i < evidence->part_count; i++)
        free(evidence->parts[i].hull.points);
    free(evidence->clocks);
    free(evidence->routes);
    free(evidence->parts);
    key_table_free(&evidence->route_places);
    key_table_free(&evidence->part_places);
}
