/* The one rule for folding: POLLING_CALLS or more unsuccessful polls of one kind on one line, with
 * gaps under POLLING_GAP and nothing else between them, become one state that counts them. */
#ifndef COMMON_POLL_RUN_H
#define COMMON_POLL_RUN_H

#include <stdint.h>

#include "common/call_class.h"

/* A fold of NAME has the category NAME FOLD_SUFFIX, and info in this format. */
#define FOLD_SUFFIX " (polling)"
#define FOLD_FORMAT "calls=%l, inside=%E"
enum { FOLD_INFO_SIZE = 16 };

/* One poll, or a fold of many. */
struct polls {
    int32_t category, line; /* in the caller's own numbering */
    double start, end;
    int64_t calls;
    double inside; /* the calls' own time, without the gaps */
};

/* One for each thread. It starts zeroed. */
struct poll_run {
    struct polls all;
    double held[POLLING_CALLS - 1][2]; /* while the run is too short to fold */
};

/* Gets each fold, and one by one the polls that did not become one. */
struct poll_sink {
    void (*take)(void *context, const struct polls *polls);
    void *context;
};

/* Whether states of this name can be folded: polls, but not folds or unfinished calls. */
bool is_foldable(const char *name);

/* Takes a poll that has ended with nothing inside it. Returns the seconds between polls that a
 * fold has now taken from the state around them. */
double poll_run_add(struct poll_run *run, int32_t category, int32_t line, double start, double end,
                    const struct poll_sink *sink);

/* Call when anything else happens on the thread, and at the end. */
void poll_run_end(struct poll_run *run, const struct poll_sink *sink);

void fold_info(const struct polls *fold, uint8_t info[FOLD_INFO_SIZE]);

#endif
