/* The messages that a survey meets: their density in time, who talks to whom, and the arrows. */
#ifndef VIEWER_ANALYSIS_TRAFFIC_H
#define VIEWER_ANALYSIS_TRAFFIC_H

#include "viewer/analysis/profile.h"

enum { MATRIX_BINS = 24, MOST_ARROWS = 20000 };

struct message_end {
    double time;
    int timeline;
};

struct message {
    struct message_end send, receive;
    int category;
};

static inline bool message_runs_backwards(const struct message *message)
{
    return message->receive.time < message->send.time;
}

struct traffic {
    struct profile density; /* by the time of the send */
    double sent;            /* in the range */
    double unlisted;        /* those that touch the range, but are not in `arrows` */
    struct message *arrows;
    size_t arrow_count, arrow_room;
    int bin_size, bin_bits, bin_count;      /* members are folded into bins for the matrix */
    float matrix[MATRIX_BINS][MATRIX_BINS]; /* by sender, then receiver */
};

void traffic_start(struct traffic *traffic, const struct axis *axis, int member_count);
void traffic_free(struct traffic *traffic);

/* `from` and `to` are places among the members, or NONE. */
void traffic_add_message(struct traffic *traffic, const struct axis *axis,
                         const struct message *message, int from, int to, bool drawn);
void traffic_add_preview(struct traffic *traffic, const struct axis *axis, struct slog2_span span,
                         double count, int from, int to);

/* The part of a preview's drawables that is taken to lie in the range. */
double preview_share_in(struct slog2_span preview, struct slog2_span range);

#endif
