/* Looks around one call for what it waited for, and reads only a bounded part of the file. */
#ifndef VIEWER_ANALYSIS_WAITS_SCOUT_H
#define VIEWER_ANALYSIS_WAITS_SCOUT_H

#include "viewer/analysis/waits/one_wait.h"
#include "viewer/analysis/waits/seating.h"

enum { SEARCH_BYTES = 16 << 20 };

struct scout {
    struct trace *trace;
    const struct timelines *shown, *ranks;
    struct call_type *types;
    int64_t bytes;
    int rank;                      /* whose states or arrows are wanted */
    const struct seating *seating; /* or whose collectives */
    int communicator;
};

int scout_rank_at(const struct scout *scout, struct slog2_vertex vertex);
enum manner scout_manner_of(const struct scout *scout, const struct slog2_category *category);

/* For a query's `wants`; the context is the scout. */
bool has_own_states(const struct slog2_preview *preview, void *context);

/* NULL at the end, and once the nodes that begin after `free_until` pass the allowance: those
 * around the start are few, and must be read. */
const struct slog2_drawable *scout_next(struct scout *scout, struct slog2_query *query,
                                        double free_until, int64_t *allowance);

/* Each of these extends the wait by what it finds. The first says whether it found all. */
bool wait_for_messages(struct scout *scout, struct wait *wait);
enum verdict wait_in_blocking_probe(struct scout *scout, struct wait *wait);
enum verdict wait_at_collective(struct scout *scout, struct wait *wait);
enum verdict wait_at_gate(struct scout *scout, struct wait *wait);

#endif
