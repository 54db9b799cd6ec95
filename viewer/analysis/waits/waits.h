/* Waits: the part of a call that is spent until another rank begins the call that it needs. */
#ifndef VIEWER_ANALYSIS_WAITS_WAITS_H
#define VIEWER_ANALYSIS_WAITS_WAITS_H

#include "viewer/analysis/study.h"

enum wait_kind {
    WAIT_LATE_SENDER,
    WAIT_LATE_RECEIVER,
    WAIT_AT_COLLECTIVE,
    WAIT_LATE_BROADCAST,
    WAIT_EARLY_REDUCE,
    WAIT_UNFINISHED,
    WAIT_KINDS
};

/* "late sender" */
const char *wait_kind_name(enum wait_kind kind);

struct wait {
    enum wait_kind kind;
    struct slog2_span span; /* clipped to the range, and never empty */
    struct occurrence call;
    /* The call that it waited for. An unfinished call has none: then the category is NONE, and
     * the line is its peer's, or NONE. */
    struct occurrence cause;
    int timeline, late_timeline; /* of those two lines; the second may be NONE */
};

/* The finder makes a pass of its own, and gives each wait in the range once, on members and
 * others alike, in the order in which the calls end. */

struct wait_sink {
    void (*take)(void *context, const struct wait *wait);
    /* May be NULL. The line has left a collective that nobody leaves before all have come. */
    void (*meet)(void *context, int line, int communicator, int64_t instance);
    void *context;
};

struct wait_finder;

/* The question outlives the finder. */
struct wait_finder *wait_finder_start(const struct question *question, struct wait_sink sink);
void wait_finder_free(struct wait_finder *finder);

/* As an analysis's `run`: from 0 to 1, and exactly 1 once it is done. */
double wait_finder_run(struct wait_finder *finder, double deadline);

/* Adds what limits the figures: clocks, unmatched messages and skipped collectives. */
void wait_finder_caveats(const struct wait_finder *finder, struct answer *answer);

/* Of a finished study of waits: false if its causes would mislead, since most of the waiting is in
 * a deadlock, or polling takes longer than all of it. */
bool waits_can_name_a_culprit(const struct study *study);

/* Of the same: how many collective calls each rank has made on each communicator. */
const struct collectives *waits_collectives(const struct study *study);

/* The tables of waits_analysis and their columns. All but the last have their largest row first.
 * A cause's cost is NAN until the analysis is done. */

enum { WAITS_KINDS, WAITS_CAUSES, WAITS_LONGEST, WAITS_RANKS, WAITS_TABLES };
enum { KINDS_KIND, KINDS_CALL, KINDS_WAITS, KINDS_TIME, KINDS_SHARE };
enum { CAUSES_RANK, CAUSES_COST, CAUSES_SHARE, CAUSES_WAITED_ON };
enum { LONGEST_CALL, LONGEST_KIND, LONGEST_RANK, LONGEST_FOR, LONGEST_START, LONGEST_LENGTH };
enum { WAITING_RANK, WAITING_WAITS, WAITING_TIME, WAITING_SHARE };

/* Those of path_analysis, which are empty until it is done. The hops are in order of time. */

enum { PATH_RANKS, PATH_CATEGORIES, PATH_HOPS, PATH_TABLES };
enum { PATH_RANK, PATH_RANK_TIME, PATH_RANK_SHARE, PATH_RANK_HOPS };
enum { PATH_CATEGORY, PATH_CATEGORY_TIME, PATH_CATEGORY_SHARE, PATH_MEAN, PATH_IMBALANCE };
enum { HOP_START, HOP_RANK, HOP_TIME, HOP_NEXT_RANK, HOP_NEXT_CALL, HOP_WAITED };

#endif
