/* How many more sends than receives each channel has had: all that a slab of time must know of the
 * messages before it. */
#ifndef TRACE_BALANCES_H
#define TRACE_BALANCES_H

#include "trace/message_matcher.h"

struct balance {
    struct key channel;
    int64_t sends; /* below 0 if receives are ahead */
};

/* Starts zeroed. Its memory follows the number of channels with messages in flight. */
struct balances {
    struct balance *items;
    size_t count, room;
    struct key_table places;
    size_t count_to_sweep_at;
};

void balances_free(struct balances *balances);

/* Drops the channels that are even. */
void balances_sweep(struct balances *balances);

void balances_open(struct balances *balances, struct balance balance);

static inline void balances_add(struct balances *balances, struct balance balance)
{
    uint32_t place = key_table_find(&balances->places, balance.channel);
    if (place != KEY_ABSENT)
        balances->items[place].sends += balance.sends;
    else
        balances_open(balances, balance);
}

/* Takes a send or a receive at the endpoint `own`. */
static inline void balances_count(struct balances *balances, struct endpoint own,
                                  const struct event *event)
{
    balances_add(balances,
                 (struct balance){channel_of(own, event), event->kind == EVENT_SEND ? 1 : -1});
}

#endif
