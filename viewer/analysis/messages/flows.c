#include "viewer/analysis/messages/flows.h"

#include <stdlib.h>

#include "common/clock.h"
#include "common/memory.h"

struct flows flows_start(int node_count)
{
    return (struct flows){.from = must_allocate((size_t)node_count, sizeof(struct outflow)),
                          .node_count = node_count};
}

void flows_free(struct flows *flows)
{
    for (int node = 0; node < flows->node_count; node++) {
        peers_free(&flows->from[node].peers);
        free(flows->from[node].items);
    }
    free(flows->from);
    *flows = (struct flows){0};
}

struct flow *flows_between(struct flows *flows, int from, int to)
{
    struct outflow *out = &flows->from[from];
    size_t position = peers_meet(&out->peers, to);
    if (position == out->count) {
        must_append(out->items, out->count, out->room) = (struct flow){.to = to};
        flows->count++;
    }
    return &out->items[position];
}

void flows_add(struct flows *flows, int from, int to, const struct counted_message *message)
{
    struct flow *flow = flows_between(flows, from, to);
    double transfer = max_double(message->received - message->sent, 0);
    if (flow->messages == 0 || transfer > span_length(flow->slowest.span))
        flow->slowest = message->arrow;
    flow->messages++;
    flow->bytes += message->bytes;
    flow->transfer += transfer;
}

static int compare_flows(const void *left, const void *right)
{
    return ((const struct flow *)left)->to - ((const struct flow *)right)->to;
}

bool flows_sort(struct flows *flows, double deadline)
{
    while (flows->sorted < flows->node_count) {
        struct outflow *out = &flows->from[flows->sorted++];
        peers_free(&out->peers);
        if (out->count > 1)
            qsort(out->items, out->count, sizeof *out->items, compare_flows);
        if (clock_seconds() > deadline)
            break;
    }
    return flows->sorted == flows->node_count;
}
