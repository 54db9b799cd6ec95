#include "viewer/analysis/messages/peers.h"

#include <stdint.h>
#include <stdlib.h>

#include "common/memory.h"

enum { FEWEST_SLOTS = 8 };

void peers_free(struct peers *peers)
{
    free(peers->nodes);
    free(peers->slots);
    *peers = (struct peers){0};
}

static int *slot_for(const struct peers *peers, int node)
{
    for (size_t at = (size_t)((uint64_t)node * 0x9e3779b97f4a7c15U >> 32);; at++) {
        int *slot = &peers->slots[at & (peers->slot_count - 1)];
        if (*slot == 0 || peers->nodes[*slot - 1] == node)
            return slot;
    }
}

static void grow(struct peers *peers)
{
    free(peers->slots);
    peers->slot_count = peers->slot_count > 0 ? 2 * peers->slot_count : FEWEST_SLOTS;
    peers->slots = must_allocate(peers->slot_count, sizeof *peers->slots);
    for (size_t i = 0; i < peers->count; i++)
        *slot_for(peers, peers->nodes[i]) = (int)i + 1;
}

size_t peers_meet(struct peers *peers, int node)
{
    if (2 * peers->count >= peers->slot_count)
        grow(peers);
    int *slot = slot_for(peers, node);
    if (*slot == 0) {
        must_append(peers->nodes, peers->count, peers->room) = node;
        *slot = (int)peers->count;
    }
    return (size_t)*slot - 1;
}
