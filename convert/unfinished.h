/* States that never ended: each is drawn to the end of the trace as "NAME (unfinished)". */
#ifndef CONVERT_UNFINISHED_H
#define CONVERT_UNFINISHED_H

#include "convert/conversion.h"
#include "trace/clog2/peer_list.h"
#include "trace/message_matcher.h"
#include "trace/state_matcher.h"

/* Whether what it started with is no info, but says for whom it waits. */
static inline bool names_its_peer(const struct open_state *state)
{
    return state->info_size == CLOG2_CARGO_SIZE && clog2_names_peers(state->info);
}

/* The categories must have their final names. */
bool write_unfinished(struct conversion *conversion, const struct definitions *definitions,
                      struct state_matcher *matcher, const struct message_matcher *messages,
                      double end);

#endif
