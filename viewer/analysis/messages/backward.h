/* How every analysis tells of messages that arrive before they leave. */
#ifndef VIEWER_ANALYSIS_MESSAGES_BACKWARD_H
#define VIEWER_ANALYSIS_MESSAGES_BACKWARD_H

#include "viewer/analysis/analysis.h"

/* "Clocks disagree: 94 of 600 messages run backwards, by up to 10.0 µs", without a full stop. */
struct sentence backward_sentence(double backward, double messages, double largest_error);

/* Adds that and the remedy as one caveat, if any message runs backwards. */
void backward_caveat(struct answer *answer, double backward, double messages, double largest_error);

#endif
