/* Every wait in the finder's order, with what its two ranks did since they last synchronised.
 * Read backwards, it gives root causes and the critical path. */
#ifndef VIEWER_ANALYSIS_WAITS_JOURNAL_H
#define VIEWER_ANALYSIS_WAITS_JOURNAL_H

#include "common/key_table.h"
#include "viewer/analysis/waits/finder.h"
#include "viewer/analysis/waits/spill.h"

struct journal_entry {
    struct slog2_span span;
    double extra_work;    /* the late rank's non-waiting time beyond the waiting rank's */
    double late_waiting;  /* the late rank's own waiting... */
    uint32_t first, stop; /* ...in those of its waits that have these numbers */
    int line, late_line, category;
};

struct journal {
    struct wait_finder *finder;
    struct wait_sink observer;
    struct spill entries;
    struct history *histories; /* by rank */
    struct key_table pair_index;
    struct pair_marks *pairs;
    size_t pair_count, pair_room;
};

/* The observer's `take`, if set, also gets each wait. The journal must not move in memory. */
void journal_start(struct journal *journal, const struct question *question,
                   struct wait_sink observer);
void journal_free(struct journal *journal);

/* From 0 to 1; also 1 if the entries have failed. */
double journal_run(struct journal *journal, double deadline);

uint32_t journal_wait_count(const struct journal *journal, int rank);

#endif
