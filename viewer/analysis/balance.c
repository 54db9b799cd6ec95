#include "viewer/analysis/balance.h"

#include <stdlib.h>

#include "common/memory.h"

/* An outlier is a quarter of the median away from it. The floor keeps 3% against 2% from counting.
 */
#define OUTLIER_MARGIN 0.25
#define OUTLIER_FLOOR 0.05

/* Where more than one in this many differ, as they do at deep zoom, only a clear first stands out.
 */
enum { OUTLIER_RARITY = 8 };

struct ranked {
    double busy;
    int timeline;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct ranked *a = left;
    const struct ranked *b = right;
    return a->busy != b->busy ? (a->busy > b->busy) - (a->busy < b->busy)
                              : b->timeline - a->timeline;
}

static void find_outliers(struct balance *balance, const struct ranked *ranked)
{
    double margin = max_double(OUTLIER_MARGIN * balance->median, OUTLIER_FLOOR);
    int far_below = 0;
    for (int i = 0; i < balance->compared; i++) {
        balance->far_above += ranked[i].busy > balance->median + margin;
        far_below += ranked[i].busy < balance->median - margin;
    }
    bool rare = balance->far_above + far_below <=
                max_int(MOST_OUTLIERS, balance->compared / OUTLIER_RARITY);
    const struct ranked *high = &ranked[balance->compared - 1];
    int above = rare ? balance->far_above : balance->far_above > 0 && high[0].busy > high[-1].busy;
    int below = rare ? far_below : 0;

    const struct ranked *low = ranked;
    struct outliers *outliers = &balance->outliers;
    while (outliers->count < MOST_OUTLIERS && above + below > 0) {
        bool take_high = below == 0 ||
                         (above > 0 && high->busy - balance->median >= balance->median - low->busy);
        outliers->timelines[outliers->count++] = take_high ? (high--)->timeline : (low++)->timeline;
        above -= take_high;
        below -= !take_high;
    }
}

void balance_weigh(struct balance *balance, const struct timelines *timelines,
                   struct slog2_span range, const double *in_calls, const double *in_states)
{
    bool any_calls = false;
    for (int i = 0; i < timelines->count; i++)
        any_calls |= timelines->items[i].facts.calls_mpi;

    *balance = (struct balance){.busy = must_allocate((size_t)timelines->count, sizeof(double))};
    struct ranked *ranked = must_allocate((size_t)timelines->count, sizeof *ranked);

    for (int i = 0; i < timelines->count; i++) {
        bool calls_mpi = timelines->items[i].facts.calls_mpi;
        /* A rank that starts late is not at work until then. One that falls silent may well be. */
        double running = range.end - max_double(range.start, timelines->items[i].facts.start);
        double busy = calls_mpi ? running - in_calls[i] : in_states[i];
        balance->busy[i] = clamp_double(busy / span_length(range), 0, 1);
        if (calls_mpi || !any_calls)
            ranked[balance->compared++] = (struct ranked){balance->busy[i], i};
    }
    qsort(ranked, (size_t)balance->compared, sizeof *ranked, compare_ranked);
    /* The lower of two middle values, so that of two ranks the slow one stands out. */
    balance->median = ranked[(balance->compared - 1) / 2].busy;

    balance->idlest = ranked[0].timeline;
    balance->busiest = ranked[balance->compared - 1].timeline;
    find_outliers(balance, ranked);
    free(ranked);
}

bool outliers_include(const struct outliers *outliers, int timeline)
{
    for (int i = 0; i < outliers->count; i++)
        if (outliers->timelines[i] == timeline)
            return true;
    return false;
}
