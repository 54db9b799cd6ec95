/* The wait of a single call, by the finder's rules, from a bounded amount of reading. */
#ifndef VIEWER_ANALYSIS_WAITS_ONE_WAIT_H
#define VIEWER_ANALYSIS_WAITS_ONE_WAIT_H

#include "viewer/analysis/waits/waits.h"

enum verdict {
    VERDICT_NO_CALL, /* or one that never waits */
    VERDICT_NO_WAIT,
    VERDICT_WAITED,
    VERDICT_SKIPPED, /* a collective on which the ranks disagree */
    VERDICT_TOO_FAR, /* it would take too much reading */
};

struct one_wait {
    enum verdict verdict;
    struct wait wait; /* its call is always set */
};

/* Of the outermost call among a state and those around it, which are given from the outermost. */
struct one_wait one_wait_of(struct trace *trace, const struct timelines *timelines,
                            const struct occurrence *state, const struct occurrence *around,
                            size_t depth);

/* The last wait on the state's rank that is over when the state begins. VERDICT_NO_WAIT if there
 * is none; VERDICT_TOO_FAR, with the last call that was tried, if there is none nearby. */
struct one_wait one_wait_before(struct trace *trace, const struct timelines *timelines,
                                const struct occurrence *state);

#endif
