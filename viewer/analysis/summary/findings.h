/* What is wrong with a run, in sentences, the costliest first. */
#ifndef VIEWER_ANALYSIS_SUMMARY_FINDINGS_H
#define VIEWER_ANALYSIS_SUMMARY_FINDINGS_H

#include "viewer/analysis/stats/ledger.h"
#include "viewer/analysis/summary/efficiency.h"
#include "viewer/analysis/summary/stops.h"

enum { FINDING_COLUMNS = 5 };
extern const struct column finding_columns[FINDING_COLUMNS];

/* All that findings are drawn from. */
struct grounds {
    const struct question *question;
    const struct ledger *ledger;
    const struct activity *activity;
    const struct efficiency *efficiency;
    const struct stops *stops;
    const struct answer *waits; /* NULL if there are none yet */
    bool can_name_a_culprit;    /* from those waits */
};

void findings_tabulate(const struct grounds *grounds, struct table *table);

struct diagnosis {
    const char *kind; /* for reports */
    double cost;      /* seconds, summed over the members; NAN if it has none */
    struct place place;
    struct sentence sentence;
};

/* Whether the run did not end: a deadlock, a run that was cut short, or a state left open. */
bool find_hang(const struct stops *stops, struct diagnosis *diagnosis);

#endif
