/* How one category's durations are spread, and the sizes and transfer times of the messages. */
#ifndef VIEWER_ANALYSIS_STATS_SPREAD_H
#define VIEWER_ANALYSIS_STATS_SPREAD_H

#include "viewer/analysis/pass.h"
#include "viewer/analysis/stats/ledger.h"
#include "viewer/analysis/stats/log_bins.h"
#include "viewer/analysis/stats/quantile.h"

enum { MEDIAN, PERCENTILE_99, QUANTILES };

/* Each stage is a pass over the scope; the first is left out if the question has a category, and
 * the third comes as often as the quantiles need it. */
enum spread_stage { SPREAD_CHOOSING, SPREAD_BINNING, SPREAD_NARROWING, SPREAD_DONE };

struct spread {
    const struct question *question;
    struct kinship *families;
    int category; /* a family's head; NONE until it is chosen, or if nothing has a duration */
    struct log_bins durations, sizes, transfers;
    struct bin *by_timeline[MOST_BINS]; /* of the durations; NULL for an empty bin */
    struct quantile quantiles[QUANTILES];
    bool met_fold;

    enum spread_stage stage;
    struct pass pass;
    double progress_before; /* this pass */
    struct ledger *ledger;  /* while choosing */
    int *size_places;       /* by category: which of an arrow's info values is its size, or NONE */
};

struct spread *spread_start(const struct question *question);
void spread_free(struct spread *spread);

/* As an analysis's `run`. */
double spread_run(struct spread *spread, double deadline);

#endif
