/* What clusters.c finds and tables.c shows. */
#ifndef VIEWER_ANALYSIS_CLUSTERS_WORK_H
#define VIEWER_ANALYSIS_CLUSTERS_WORK_H

#include "viewer/analysis/clusters/dependency.h"
#include "viewer/analysis/clusters/portraits.h"
#include "viewer/analysis/clusters/tasks.h"
#include "viewer/analysis/pass.h"

struct clusters_work {
    const struct question *question;
    int stage;
    bool done;

    struct pass pass;
    struct ledger *ledger;
    struct flows flows; /* between timelines */
    struct tasks tasks;
    struct intake intake;

    /* The first two share their edges. Edges are in the order of the flows that they come from. */
    struct cluster_graph alike, ranks, states;
    int *node_of;     /* by timeline */
    int senders_done; /* timelines whose edges are made */
    struct behaviour *behaviour;
    struct dependency among_ranks, among_states;
    struct portraits alike_portraits, rank_portraits;
};

enum { CLUSTER_PAGES = 3 };

extern const struct table_layout cluster_layouts[CLUSTER_TABLES];
extern const struct page cluster_pages[CLUSTER_PAGES];

void clusters_tabulate(void *context, struct answer *answer);

#endif
