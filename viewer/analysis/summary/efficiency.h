/* The POP efficiencies, from each member's busy time. */
#ifndef VIEWER_ANALYSIS_SUMMARY_EFFICIENCY_H
#define VIEWER_ANALYSIS_SUMMARY_EFFICIENCY_H

#include "viewer/analysis/summary/activity.h"

/* It compares the members that work between calls. Without any, work cannot be told from waiting,
 * and the figures are NAN. */
struct efficiency {
    int compared;
    int bystanders;                   /* threads that call MPI but are left out */
    int busiest, idlest;              /* NONE if none is compared */
    double least, mean, median, most; /* seconds busy */
    double load_balance, communication, parallel;
};

struct efficiency efficiency_of(const struct activity *activity);

#endif
