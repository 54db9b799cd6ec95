/* All that messages say about a job's clocks, in memory that does not grow with their number.
 *
 * Time is cut into slabs whose length is a power of two, and there is a hull for each pair of slabs
 * of two clocks. A correction that is linear within slabs satisfies every message if it satisfies
 * the hulls. As the trace grows, the slabs double. */
#ifndef SYNC_EVIDENCE_H
#define SYNC_EVIDENCE_H

#include "common/key_table.h"
#include "sync/hull.h"

enum { MOST_SLABS = 64 };

/* One direction between two clocks. */
struct route {
    uint32_t from, to;
    int64_t count, backward; /* messages, and those that seem to arrive before they are sent */
};

struct route_part {
    uint32_t route;
    struct hull hull;
};

struct clock_span {
    double first, last; /* of its messages; first > last if it has none */
};

/* Starts zeroed. */
struct evidence {
    struct clock_span *clocks;
    size_t clock_count, clock_room;
    struct route *routes;
    size_t route_count, route_room;
    struct route_part *parts;
    size_t part_count, part_room;
    struct key_table route_places, part_places;
    double slab;
};

/* Makes the clocks up to this one known, even if they have no messages. */
void evidence_know_clock(struct evidence *evidence, uint32_t clock);

void evidence_add(struct evidence *evidence, uint32_t from, uint32_t to, struct passage passage);
void evidence_free(struct evidence *evidence);

/* How many messages seem to arrive before they are sent. */
int64_t evidence_backward(const struct evidence *evidence);

/* KEY_ABSENT if no message went that way. */
static inline uint32_t evidence_route(const struct evidence *evidence, uint32_t from, uint32_t to)
{
    return key_table_find(&evidence->route_places, (struct key){from, to, 0});
}

#endif
