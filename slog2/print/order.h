/* The four orders of drawables. Falling orders negate their times, so that all of them rise. */
#ifndef SLOG2_PRINT_ORDER_H
#define SLOG2_PRINT_ORDER_H

#include "slog2/slog2.h"

struct order {
    bool by_end, falling;
};

struct sort_key {
    double time;       /* the start or end that the order is named for */
    double other_time; /* the other one, which runs the opposite way */
    int32_t category, first_line, last_line;
};

struct sort_key sort_key_of(const struct slog2_file *file, const struct slog2_drawable *drawable,
                            struct order order);

static inline bool sort_key_precedes(const struct sort_key *a, const struct sort_key *b)
{
    if (a->time != b->time)
        return a->time < b->time;
    if (a->other_time != b->other_time)
        return a->other_time < b->other_time;
    if (a->category != b->category)
        return a->category < b->category;
    if (a->first_line != b->first_line)
        return a->first_line < b->first_line;
    return a->last_line < b->last_line;
}

/* Where the drawable stops, as the order sees time. */
static inline double sort_key_reach(const struct sort_key *key)
{
    return key->time > -key->other_time ? key->time : -key->other_time;
}

/* The span as the order sees time. */
static inline struct slog2_span order_span(struct order order, struct slog2_span span)
{
    return order.falling ? (struct slog2_span){-span.end, -span.start} : span;
}

static inline bool spans_touch(struct slog2_span a, struct slog2_span b)
{
    return a.start <= b.end && b.start <= a.end;
}

#endif
