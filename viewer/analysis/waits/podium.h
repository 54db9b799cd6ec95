/* The few largest of a stream of records. Of equal ones, the first to come stay. */
#ifndef VIEWER_ANALYSIS_WAITS_PODIUM_H
#define VIEWER_ANALYSIS_WAITS_PODIUM_H

#include "common/heap.h"

/* Start from {.most = ..., .record_size = ...}. */
struct podium {
    size_t most, record_size;
    int64_t offered;
    struct heap heap; /* its items are the records */
};

void podium_offer(struct podium *podium, double size, const void *record);
void podium_free(struct podium *podium);

#endif
