/* Exact calls, inclusive and self time for each timeline and category, from any pass over a scope.
 *
 *     struct ledger *ledger = ledger_start(question);
 *     ledger_add(ledger, drawable);    for each, in order of start
 *     ledger_finish(ledger);
 *     ledger_self(ledger, timeline, category);
 *
 * A family's figures are all under its head. */
#ifndef VIEWER_ANALYSIS_STATS_LEDGER_H
#define VIEWER_ANALYSIS_STATS_LEDGER_H

#include "viewer/analysis/stats/call_tree.h"
#include "viewer/analysis/stats/families.h"

enum { MIX_SLICES = 200, PAGE_TIMELINES = 64 };

/* One category on one timeline. An arrow is its sender's. */
struct account {
    double calls, inclusive, self;
    double covered_until; /* the latest end so far, so that recursion counts once */
};

/* One category. */
struct book {
    double durations, shortest, longest; /* of the whole calls that start in the scope */
    struct occurrence longest_call;
    int last_parent, last_node; /* in the tree: most states are where the last of their kind was */
    double mix[MIX_SLICES];     /* self time in equal slices of the range */
    struct account *pages[];    /* by timeline / PAGE_TIMELINES; NULL where none of them has it */
};

struct ledger {
    const struct question *question;
    struct kinship *families;
    struct book **books; /* by category; NULL for one that was not met */
    struct call_tree tree;
    struct stack *stacks; /* by timeline */
    int page_count;
    double slice_ends[MIX_SLICES];
    bool met_fold, cut_fold; /* the second, if an end of the range lies in one */
};

/* The question, which must have its members, outlives the ledger. */
struct ledger *ledger_start(const struct question *question);
void ledger_free(struct ledger *ledger);

/* Takes any drawable, and ignores what is outside the scope. */
void ledger_add(struct ledger *ledger, const struct slog2_drawable *drawable);

/* Gives the states that are still open their self time. */
void ledger_finish(struct ledger *ledger);

static inline double ledger_self(const struct ledger *ledger, int timeline, int category)
{
    const struct book *book = ledger->books[category];
    const struct account *page = book ? book->pages[timeline / PAGE_TIMELINES] : NULL;
    return page ? page[timeline % PAGE_TIMELINES].self : 0;
}

/* A category's sums over the timelines. */
struct totals {
    double calls, inclusive, self;
    double most_inclusive; /* on one timeline */
};

struct totals ledger_totals(const struct ledger *ledger, int category);

#endif
