/* Pairs sends with receives: by both endpoints and the tag, oldest first. Either may come first. */
#ifndef TRACE_MESSAGE_MATCHER_H
#define TRACE_MESSAGE_MATCHER_H

#include "common/key_table.h"
#include "trace/event.h"

struct matched_message {
    double send_time, receive_time;
    uint32_t send_line, receive_line;
    int32_t tag;
    int64_t size; /* the send's */
};

/* Starts zeroed. Its memory follows the number of messages in flight. */
struct message_matcher {
    struct key_table channels; /* to the newest of a ring of ends that wait, if any do */
    size_t idle_count;
    struct waiting_end *ends;
    size_t end_count, end_room;
    uint32_t first_free; /* counted from 1 */
    int64_t waiting_sends, waiting_receives;
};

/* The sender, the receiver and the tag of a send or a receive at the endpoint `own`. */
static inline struct key channel_of(struct endpoint own, const struct event *event)
{
    uint64_t here = key_pair(own.communicator, own.rank);
    uint64_t there = key_pair(event->peer.communicator, event->peer.rank);
    /* A receive swaps them, without a branch that would be mispredicted. */
    uint64_t swap = (here ^ there) & -(uint64_t)(event->kind != EVENT_SEND);
    return (struct key){here ^ swap, there ^ swap, (uint32_t)event->tag};
}

/* Takes a send or a receive at the endpoint `own`. Returns whether it completes a message. */
bool message_match(struct message_matcher *matcher, struct endpoint own, const struct event *event,
                   struct matched_message *message);

/* The line of an end that another slab of time holds. */
#define EARLIER_LINE UINT32_MAX

/* Makes so many sends wait on a new channel, or receives if below 0, all on EARLIER_LINE. */
void message_matcher_inherit(struct message_matcher *matcher, struct key channel, int64_t sends);

/* Gives the ends that wait and were not inherited, oldest first within each channel. */
void message_matcher_list(const struct message_matcher *matcher,
                          void (*take)(void *context, const struct event *end), void *context);

struct lone_send {
    uint32_t line;
    struct endpoint to;
    int32_t tag;
};

/* Gives a send of each channel that has some without a receive. `*position` starts at 0. */
bool next_lone_send(const struct message_matcher *matcher, size_t *position,
                    struct lone_send *send);

void message_matcher_free(struct message_matcher *matcher);

#endif
