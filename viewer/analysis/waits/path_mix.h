/* A second pass, which finds the self time of each category on the path and on all members.
 * What lies inside a call counts as that call. */
#ifndef VIEWER_ANALYSIS_WAITS_PATH_MIX_H
#define VIEWER_ANALYSIS_WAITS_PATH_MIX_H

#include "viewer/analysis/waits/path_walk.h"

struct path_share {
    double on_path, on_members;
    struct stretch longest; /* on the path */
};

struct path_mix {
    const struct wait_finder *finder;
    struct spill *hops;
    size_t hops_left;
    struct hop hop; /* the one that the pass is in or comes to next */
    bool is_in_hop;
    double next_turn; /* where that changes */
    struct pass pass;
    struct rank_stack *stacks;
    struct path_share *shares; /* by category, and then one for time in no state */
};

struct path_mix path_mix_start(struct path_walk *walk);
void path_mix_free(struct path_mix *mix);

/* From 0 to 1, and exactly 1 once it is done. */
double path_mix_run(struct path_mix *mix, double deadline);

/* The ranks that `on_members` is summed over. */
int path_mix_member_count(const struct path_mix *mix);

/* The mean over those ranks of the part of the span that is before their first record. */
double path_mix_mean_absence(const struct path_mix *mix, struct slog2_span span);

#endif
