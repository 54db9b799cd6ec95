#include "viewer/analysis/balance.h"

#include <stdlib.h>

#include "common/memory.h"

/* The least margin, which keeps 3% against 2% from counting. */
#define OUTLIER_FLOOR 0.05

/* If more than one in this many differ, as at deep zoom, only a clear first stands out. */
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
    /* The lower of two middle values, so that of two ranks only the slow one stands out. */
    double usual = ranked[(balance->compared - 1) / 2].busy;
    double margin = max_double(OUTLIER_MARGIN * usual, OUTLIER_FLOOR);
    int far_below = 0;
    for (int i = 0; i < balance->compared; i++) {
        balance->far_above += ranked[i].busy > usual + margin;
        far_below += ranked[i].busy < usual - margin;
    }
    bool rare = balance->far_above + far_below <=
                max_int(MOST_OUTLIERS, balance->compared / OUTLIER_RARITY);
    const struct ranked *high = &ranked[balance->compared - 1];
    int above = rare ? balance->far_above : balance->far_above > 0 && high[0].busy > high[-1].busy;
    int below = rare ? far_below : 0;

    const struct ranked *low = ranked;
    struct outliers *outliers = &balance->outliers;
    while (outliers->count < MOST_OUTLIERS && above + below > 0) {
        bool take_high = below == 0 || (above > 0 && high->busy - usual >= usual - low->busy);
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
        any_calls |= timelines->items[i].works_between_calls;

    *balance = (struct balance){.busy = must_allocate((size_t)timelines->count, sizeof(double))};
    struct ranked *ranked = must_allocate((size_t)timelines->count, sizeof *ranked);

    for (int i = 0; i < timelines->count; i++) {
        const struct timeline *timeline = &timelines->items[i];
        double busy = timeline_busy(timeline, range, in_calls[i], in_states[i]);
        balance->busy[i] = clamp_double(busy / span_length(range), 0, 1);
        if (timeline->works_between_calls || !any_calls)
            ranked[balance->compared++] = (struct ranked){balance->busy[i], i};
    }
    qsort(ranked, (size_t)balance->compared, sizeof *ranked, compare_ranked);
    balance->median =
        (ranked[(balance->compared - 1) / 2].busy + ranked[balance->compared / 2].busy) / 2;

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
