/* Numbers the few nodes that one node has to do with, in the order in which they are met.
 * A million pairs cost a twentieth of what they would in key tables. */
#ifndef VIEWER_ANALYSIS_MESSAGES_PEERS_H
#define VIEWER_ANALYSIS_MESSAGES_PEERS_H

#include <stddef.h>

/* Starts zeroed. */
struct peers {
    int *nodes;
    size_t count, room;
    int *slots; /* a hash table of positions in `nodes`, plus 1 */
    size_t slot_count;
};

void peers_free(struct peers *peers);

/* The node's position. One that is new becomes the last. */
size_t peers_meet(struct peers *peers, int node);

#endif
