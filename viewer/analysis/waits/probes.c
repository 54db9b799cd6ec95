/* A blocking probe waits for a message that ends in a later call, so it is held until that call,
 * the next on its thread to receive anything, is over. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/waits/finder.h"

struct open_probe {
    struct held_call *held;
    struct occurrence receiver; /* its line is NONE until it is found */
    int calls_since;
    struct open_probe *next;
};

void probes_open(struct rank_calls *rank, struct held_call *held)
{
    struct open_probe *probe = must_allocate(1, sizeof *probe);
    *probe = (struct open_probe){held, {{INFINITY, INFINITY}, NONE, NONE}, 0, rank->probes};
    rank->probes = probe;
    held->is_open_probe = true;
}

void probes_close(struct rank_calls *rank, double now)
{
    for (struct open_probe **link = &rank->probes; *link;) {
        struct open_probe *probe = *link;
        if (now > probe->receiver.span.end || now == INFINITY ||
            probe->calls_since > MOST_CALLS_AFTER_PROBE) {
            probe->held->is_open_probe = false;
            *link = probe->next;
            free(probe);
        } else {
            link = &probe->next;
        }
    }
}

void probes_take_call(struct rank_calls *rank, double now)
{
    for (struct open_probe *probe = rank->probes; probe; probe = probe->next)
        probe->calls_since++;
    probes_close(rank, now);
}

void probes_take_receiver(struct rank_calls *rank, const struct occurrence *call)
{
    for (struct open_probe *probe = rank->probes; probe; probe = probe->next)
        if (probe->receiver.line == NONE && call->span.start >= probe->held->wait.call.span.end)
            probe->receiver = *call;
}

void probes_take_message(struct rank_calls *rank, const struct occurrence *send,
                         const struct occurrence *receive)
{
    for (struct open_probe *probe = rank->probes; probe; probe = probe->next)
        if (same_occurrence(&probe->receiver, receive))
            wait_extend_probe(&probe->held->wait, send);
}
