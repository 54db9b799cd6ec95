/* The short way through pairing.c, for what most of a log is: properly nested states without info,
 * and messages. Its drawables are made in the relay itself. */
#ifndef CONVERT_PLAIN_EVENTS_H
#define CONVERT_PLAIN_EVENTS_H

#include "convert/pairing.h"

static inline bool plain_events_are_allowed(const struct conversion *conversion)
{
    const struct write_options *options = &conversion->options->write;
    return conversion->relay && options->dropped_count == 0 && options->time_check == CHECK_NOTHING;
}

/* Returns how many it took, up to the first of another kind. The relay must then make room. */
size_t take_plain_events(struct pairing *pairing, const struct event *events, size_t count);

#endif
