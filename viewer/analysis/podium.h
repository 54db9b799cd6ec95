/* The few largest of a stream of records. Of equal ones, the first to come stay. */
#ifndef VIEWER_ANALYSIS_PODIUM_H
#define VIEWER_ANALYSIS_PODIUM_H

#include "common/heap.h"

/* Start from {.most = ..., .record_size = ...}. */
struct podium {
    size_t most, record_size;
    int64_t offered;
    struct heap heap; /* its items are the records */
};

/* Where to put a record of that size; NULL if it is too small. The place is zeroed, or holds the
 * record that it ousts. */
void *podium_offer(struct podium *podium, double size);
void podium_free(struct podium *podium);

static inline size_t podium_count(const struct podium *podium)
{
    return podium->heap.count;
}

/* They are in no order. */
static inline const void *podium_record(const struct podium *podium, size_t index)
{
    return podium->heap.entries[index].item;
}

#endif
