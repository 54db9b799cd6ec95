/* The POP efficiencies, from each member's busy time. */
#ifndef VIEWER_ANALYSIS_SUMMARY_EFFICIENCY_H
#define VIEWER_ANALYSIS_SUMMARY_EFFICIENCY_H

#include "viewer/analysis/summary/activity.h"

/* It compares the members that call MPI, or all if none does. */
struct efficiency {
    int compared;
    bool of_mpi;
    int busiest, idlest;              /* NONE if there are no members */
    double least, mean, median, most; /* seconds busy */
    double load_balance, communication, parallel;
};

struct efficiency efficiency_of(const struct activity *activity);

#endif
