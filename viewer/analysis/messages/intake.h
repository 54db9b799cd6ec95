/* Picks out the messages of a scope, and keeps count of what limits their sums. */
#ifndef VIEWER_ANALYSIS_MESSAGES_INTAKE_H
#define VIEWER_ANALYSIS_MESSAGES_INTAKE_H

#include "viewer/analysis/messages/backward.h"

struct counted_message {
    struct occurrence arrow;
    int sender, receiver; /* timelines */
    double sent, received;
    double bytes; /* 0 if it has no size */
};

/* Starts zeroed. */
struct intake {
    struct clock_check counted;
    double crossing; /* with only one end among the members, and so left out */
    double sizeless, backward_empty;
};

/* False for anything but an arrow that starts in the scope and joins two of its members. */
bool intake_read(const struct question *question, const struct slog2_drawable *drawable,
                 struct counted_message *message, struct intake *intake);

void intake_caveats(const struct intake *intake, const struct question *question,
                    struct answer *answer);

/* Why there is nothing to show, for an intake that counted none. */
const char *intake_why_none(const struct intake *intake, const struct question *question);

#endif
