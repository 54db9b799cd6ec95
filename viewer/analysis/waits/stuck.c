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

static void give(struct wait_finder *finder, int rank, bool is_deadlocked)
{
    const struct rank_calls *calls = &finder->calls[rank];
    int peer = timeline_of(finder->ranks, calls->peer_line) == rank ? NONE : calls->peer_line;
    struct wait wait = wait_of_unfinished(&calls->current.call, peer);
    wait_finder_give(finder, &wait);
    if (is_deadlocked && is_member_line(finder->question, wait.call.line))
        finder->deadlock_time += max_double(span_length(wait.span), 0);
}

void stuck_give_waits(struct wait_finder *finder)
{
    find_absent_peers(finder);
    int *chain = must_allocate((size_t)finder->ranks->count, sizeof *chain);
    bool *is_deadlocked = must_allocate((size_t)finder->ranks->count, sizeof *is_deadlocked);
    for (int first = 0; first < finder->ranks->count; first++) {
        int length = 0;
        int at = first;
        for (; at != NONE && finder->calls[at].is_stuck;
             at = timeline_of(finder->ranks, finder->calls[at].peer_line)) {
            finder->calls[at].is_stuck = false;
            chain[length++] = at;
        }
        /* A rank that waits for itself makes no circle: it alone is to blame. */
        bool ends_in_circle = at != NONE && is_deadlocked[at];
        for (int i = 0; i < length - 1; i++)
            ends_in_circle |= chain[i] == at;
        while (length-- > 0) {
            is_deadlocked[chain[length]] = ends_in_circle;
            give(finder, chain[length], ends_in_circle);
        }
    }
    free(is_deadlocked);
    free(chain);
}
