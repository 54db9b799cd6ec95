/* The peer list: the cargo of a call that waits for all of several receives. After its marker and
 * a flag come as many peers as fit, each as its world rank plus 1 and its tag plus 1, in LEB128.
 * Zeros fill the rest. See clog2(5), and part.h for the cargo of one peer. */
#ifndef TRACE_CLOG2_PEER_LIST_H
#define TRACE_CLOG2_PEER_LIST_H

#include "trace/clog2/part.h"

#define CLOG2_PEER_LIST_MARKER "\x7f\xff\0for"

enum {
    CLOG2_MIXED_AT = sizeof CLOG2_PEER_LIST_MARKER - 1, /* 1 unless all are on the record's comm */
    CLOG2_PEER_LIST_AT,
};

/* Starts zeroed. */
struct clog2_peer_list {
    uint8_t cargo[CLOG2_CARGO_SIZE];
    size_t size; /* of the peers */
};

static inline bool clog2_is_peer_list(const uint8_t cargo[CLOG2_CARGO_SIZE])
{
    return memcmp(cargo, CLOG2_PEER_LIST_MARKER, CLOG2_MIXED_AT) == 0;
}

/* Whether a cargo is no info, but says in either way for whom a call waits. */
static inline bool clog2_names_peers(const uint8_t cargo[CLOG2_CARGO_SIZE])
{
    return clog2_is_peer(cargo) || clog2_is_peer_list(cargo);
}

/* The rank must be no wildcard. A peer that does not fit is left out. */
void clog2_peer_list_add(struct clog2_peer_list *list, struct clog2_peer peer);

/* Returns the cargo, or NULL if the list is empty. */
const uint8_t *clog2_peer_list_finish(struct clog2_peer_list *list, bool is_mixed);

/* `*position` starts at 0. */
bool clog2_next_peer(const uint8_t cargo[CLOG2_CARGO_SIZE], size_t *position,
                     struct clog2_peer *peer);

#endif
