/* Runs traceTOslog2 as a child process. */
#ifndef VIEWER_LOG_CONVERTER_H
#define VIEWER_LOG_CONVERTER_H

#include <signal.h>
#include <stddef.h>

#include "common/error.h"

/* Between these two, a signal that would end the viewer ends only the converter. It takes effect
 * at the release, so the caller can clean up first. */
struct held_signals {
    sigset_t held, before;
};

struct held_signals hold_signals(void);
void release_signals(const struct held_signals *signals);

/* Zeroed, it has no options, and the converter speaks on standard error. */
struct conversion {
    char *const *options;
    size_t option_count;
    /* If set, it is called many times a second with the progress, as in "42%, 3 s left", and
     * returns whether to go on. The converter's last message is then kept, and not printed. */
    bool (*watch)(void *context, const char *progress);
    void *context;
    struct error message;
};

/* On failure the error is empty if the converter has already said why. */
bool run_converter(const char *log, const char *output, struct conversion *how,
                   const struct held_signals *signals, struct error *err);

#endif
