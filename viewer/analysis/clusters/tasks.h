/* Messages between user states: the innermost around each send, and around its receive. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_TASKS_H
#define VIEWER_ANALYSIS_CLUSTERS_TASKS_H

#include "common/heap.h"
#include "viewer/analysis/messages/flows.h"
#include "viewer/analysis/stats/families.h"

struct tasks {
    const struct question *question;
    const struct kinship *families;
    bool has_states;           /* without any, all is skipped */
    struct task_stack *stacks; /* by timeline */
    struct heap in_flight;     /* messages, by the time of their next end */
    /* Node 0 is the time outside any user state, and the rest are categories, from 1. */
    struct flows flows;
};

struct tasks tasks_start(const struct question *question, const struct kinship *families);
void tasks_free(struct tasks *tasks);

/* Takes every drawable in order of start, with its message if it is one that counts. */
void tasks_add(struct tasks *tasks, const struct slog2_drawable *drawable,
               const struct counted_message *message);

/* Settles what is still in flight. Returns whether it got through before the deadline. */
bool tasks_finish(struct tasks *tasks, double deadline);

#endif
