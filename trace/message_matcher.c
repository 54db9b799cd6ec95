#include "trace/message_matcher.h"

#include <stdlib.h>

#include "common/key_table.h"
#include "common/memory.h"

/* A channel with nothing in flight is likely to be used again, so some keep their slots. */
enum { MOST_IDLE = 512 };
#define IDLE (KEY_ABSENT - 1)

struct waiting_end {
    double time;
    int64_t size;
    uint32_t line;
    uint32_t next; /* the newest leads to the oldest; a free one to the next free one */
    bool is_send;
};

static inline uint32_t take_free_end(struct message_matcher *matcher)
{
    if (matcher->first_free == 0) {
        must_reserve(matcher->ends, matcher->end_room, matcher->end_count + 1);
        return (uint32_t)matcher->end_count++;
    }
    uint32_t end = matcher->first_free - 1;
    matcher->first_free = matcher->ends[end].next;
    return end;
}

/* The channel's slot, which is made if there is none. */
static inline struct key_slot *find_channel(struct message_matcher *matcher, struct key key)
{
    struct key_slot *channel =
        matcher->channels.slots ? key_table_slot(&matcher->channels, key) : NULL;
    if (channel && channel->value != KEY_ABSENT)
        return channel;
    key_table_must_put(&matcher->channels, key, IDLE);
    matcher->idle_count++;
    return key_table_slot(&matcher->channels, key);
}

static inline void add_waiting(struct message_matcher *matcher, struct key_slot *channel,
                               struct waiting_end end)
{
    uint32_t place = take_free_end(matcher);
    if (channel->value == IDLE) {
        matcher->idle_count--;
        end.next = place;
    } else {
        end.next = matcher->ends[channel->value].next;
        matcher->ends[channel->value].next = place;
    }
    matcher->ends[place] = end;
    channel->value = place;
    ++*(end.is_send ? &matcher->waiting_sends : &matcher->waiting_receives);
}

static inline struct waiting_end take_oldest(struct message_matcher *matcher,
                                             struct key_slot *channel)
{
    uint32_t newest = channel->value;
    uint32_t place = matcher->ends[newest].next;
    struct waiting_end oldest = matcher->ends[place];
    if (place != newest) {
        matcher->ends[newest].next = oldest.next;
    } else if (matcher->idle_count < MOST_IDLE) {
        channel->value = IDLE;
        matcher->idle_count++;
    } else {
        key_table_remove(&matcher->channels, channel);
    }
    matcher->ends[place].next = matcher->first_free;
    matcher->first_free = place + 1;
    --*(oldest.is_send ? &matcher->waiting_sends : &matcher->waiting_receives);
    return oldest;
}

void message_matcher_inherit(struct message_matcher *matcher, struct key channel, int64_t sends)
{
    for (int64_t i = 0; i < llabs(sends); i++)
        add_waiting(matcher, find_channel(matcher, channel),
                    (struct waiting_end){.line = EARLIER_LINE, .is_send = sends > 0});
}

static struct event event_of(const struct key_slot *channel, const struct waiting_end *end)
{
    uint64_t peer = end->is_send ? channel->b : channel->a;
    return (struct event){end->time,
                          end->is_send ? EVENT_SEND : EVENT_RECEIVE,
                          end->line,
                          .peer = {(int32_t)(peer >> 32), (int32_t)peer},
                          .tag = (int32_t)channel->c,
                          .size = end->size};
}

void message_matcher_list(const struct message_matcher *matcher,
                          void (*take)(void *context, const struct event *end), void *context)
{
    for (size_t i = 0; matcher->channels.slots && i <= matcher->channels.mask; i++) {
        const struct key_slot *channel = &matcher->channels.slots[i];
        if (channel->value >= IDLE)
            continue;
        uint32_t place = channel->value;
        do {
            place = matcher->ends[place].next;
            struct event end = event_of(channel, &matcher->ends[place]);
            if (end.line != EARLIER_LINE)
                take(context, &end);
        } while (place != channel->value);
    }
}

bool message_match(struct message_matcher *matcher, struct endpoint own, const struct event *event,
                   struct matched_message *message)
{
    struct waiting_end end = {event->time, event->size, event->line, 0, event->kind == EVENT_SEND};
    struct key_slot *channel = find_channel(matcher, channel_of(own, event));
    if (channel->value == IDLE || matcher->ends[channel->value].is_send == end.is_send) {
        add_waiting(matcher, channel, end);
        return false;
    }
    struct waiting_end other = take_oldest(matcher, channel);
    const struct waiting_end *send = end.is_send ? &end : &other;
    const struct waiting_end *receive = end.is_send ? &other : &end;
    *message = (struct matched_message){send->time,    receive->time, send->line,
                                        receive->line, event->tag,    send->size};
    return true;
}

bool next_lone_send(const struct message_matcher *matcher, size_t *position, struct lone_send *send)
{
    while (matcher->channels.slots && *position <= matcher->channels.mask) {
        const struct key_slot *channel = &matcher->channels.slots[(*position)++];
        if (channel->value >= IDLE || !matcher->ends[channel->value].is_send)
            continue;
        struct endpoint to = {(int32_t)(channel->b >> 32), (int32_t)channel->b};
        *send = (struct lone_send){matcher->ends[channel->value].line, to, (int32_t)channel->c};
        return true;
    }
    return false;
}

void message_matcher_free(struct message_matcher *matcher)
{
    key_table_free(&matcher->channels);
    free(matcher->ends);
}
