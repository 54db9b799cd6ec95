/* The messages of a scope, summed for each sender and receiver that have any. */
#ifndef VIEWER_ANALYSIS_MESSAGES_FLOWS_H
#define VIEWER_ANALYSIS_MESSAGES_FLOWS_H

#include "viewer/analysis/messages/intake.h"
#include "viewer/analysis/messages/peers.h"

struct flow {
    int to;
    double messages, bytes;
    double transfer, waited;
    struct occurrence slowest;
};

struct outflow {
    struct peers peers; /* until it is sorted */
    struct flow *items;
    size_t count, room;
};

/* Between nodes of any kind, which are numbered from 0. */
struct flows {
    struct outflow *from;
    int node_count;
    int sorted; /* how many nodes' flows are in order of `to` */
    size_t count;
};

struct flows flows_start(int node_count);
void flows_free(struct flows *flows);

/* Finds or adds it. The result holds until the next call. */
struct flow *flows_between(struct flows *flows, int from, int to);
void flows_add(struct flows *flows, int from, int to, const struct counted_message *message);

/* Ends the adding. Returns whether it got through before the deadline. */
bool flows_sort(struct flows *flows, double deadline);

static inline struct place flow_place(const struct flow *flow, const struct timelines *timelines)
{
    return place_of_occurrence(timelines, flow->slowest);
}

#endif
