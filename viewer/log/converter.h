/* Runs traceTOslog2 as a child process. */
#ifndef VIEWER_LOG_CONVERTER_H
#define VIEWER_LOG_CONVERTER_H

#include <signal.h>

#include "common/error.h"

/* Between these two, a signal that would end the viewer ends only the converter. It takes effect
 * at the release, so the caller can clean up first. */
struct held_signals {
    sigset_t held, before;
};

struct held_signals hold_signals(void);
void release_signals(const struct held_signals *signals);

/* On failure the error is empty if the converter has already said why. */
bool run_converter(const char *log, const char *output, const struct held_signals *signals,
                   struct error *err);

#endif
