/* Root causes. Waits are taken latest first, each at its own length plus what was passed to it.
 * The late rank is charged in proportion to its extra work, and the rest passes to its own waits
 * since the two last synchronised, by length. So the charges add up to the members' waiting. */
#ifndef VIEWER_ANALYSIS_WAITS_BLAME_H
#define VIEWER_ANALYSIS_WAITS_BLAME_H

#include "viewer/analysis/waits/headline.h"
#include "viewer/analysis/waits/journal.h"

struct charge {
    double cost, worst_cost;
    struct slog2_span worst; /* the wait for it that cost most */
};

struct blame {
    struct journal *journal;
    size_t left;            /* entries that it has yet to take */
    struct debtor *debtors; /* by rank */
    struct charge *charges; /* by timeline, and then one for waits whose cause is not known */
    struct doubt doubt;     /* of the members' waits */
};

/* The journal must be complete. */
struct blame blame_start(struct journal *journal);
void blame_free(struct blame *blame);

/* Returns whether it is done. */
bool blame_run(struct blame *blame, double deadline);

#endif
