/* The waits of calls that never returned. All end together, so the order of causes before their
 * effects comes from following each one's peer. */
#include <stdlib.h>

#include "common/memory.h"
#include "viewer/analysis/waits/finder.h"

enum { UNKNOWN = NONE - 1 };

/* A collective that hangs waits for a rank that has not come. */
static void find_absent_peers(struct wait_finder *finder)
{
    const struct seating *seating = &finder->seating;
    int *laggards = must_allocate((size_t)seating->communicator_count, sizeof *laggards);
    for (int i = 0; i < seating->communicator_count; i++)
        laggards[i] = UNKNOWN;
    for (int i = 0; i < finder->ranks->count; i++) {
        struct rank_calls *rank = &finder->calls[i];
        const struct occurrence *call = &rank->current.call;
        int communicator = communicator_of(seating, call->line);
        if (!rank->is_stuck || communicator == NONE ||
            !is_collective(finder->types[call->category].manner))
            continue;
        if (laggards[communicator] == UNKNOWN)
            laggards[communicator] = collectives_laggard(&finder->collectives, communicator);
        rank->peer_line = laggards[communicator];
    }
    free(laggards);
}

void finder_give_stuck(struct wait_finder *finder)
{
    find_absent_peers(finder);
    int *chain = must_allocate((size_t)finder->ranks->count, sizeof *chain);
    for (int first = 0; first < finder->ranks->count; first++) {
        int length = 0;
        for (int at = first; at != NONE && finder->calls[at].is_stuck;
             at = timeline_of(finder->ranks, finder->calls[at].peer_line)) {
            finder->calls[at].is_stuck = false;
            chain[length++] = at;
        }
        while (length > 0) {
            int at = chain[--length];
            int peer = finder->calls[at].peer_line;
            struct wait wait =
                wait_of_unfinished(&finder->calls[at].current.call,
                                   timeline_of(finder->ranks, peer) == at ? NONE : peer);
            finder_give(finder, &wait);
        }
    }
    free(chain);
}
