/* How every analysis counts and tells of messages that arrive before they leave. */
#ifndef VIEWER_ANALYSIS_MESSAGES_BACKWARD_H
#define VIEWER_ANALYSIS_MESSAGES_BACKWARD_H

#include "viewer/analysis/analysis.h"

/* Starts zeroed. */
struct clock_check {
    double messages, backward;
    double largest_error; /* in seconds */
};

static inline void clock_check_add(struct clock_check *check, const struct slog2_drawable *arrow)
{
    double error = arrow->first.time - arrow->last.time;
    check->messages++;
    check->backward += error > 0;
    check->largest_error = max_double(check->largest_error, error);
}

/* "Clocks disagree: 94 of 600 messages run backwards, by up to 10.0 µs", without a full stop. */
struct sentence backward_sentence(const struct clock_check *check);

/* Adds that and the remedy as one caveat, if any message runs backwards. */
void backward_caveat(struct answer *answer, const struct clock_check *check);

#endif
