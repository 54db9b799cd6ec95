/* Who takes part in each communicator's collectives. A seat is one rank of one communicator, with
 * all its threads. Without a Communicator View, all ranks that call MPI sit in one. */
#ifndef VIEWER_ANALYSIS_WAITS_SEATING_H
#define VIEWER_ANALYSIS_WAITS_SEATING_H

#include "viewer/analysis/waits/rules.h"

struct seat {
    int communicator;
    int line;      /* its first */
    int64_t calls; /* its collective calls so far, which is the number of its next instance */
};

struct communicator_seats {
    int first, count; /* in order of rank */
};

struct seating {
    struct seat *seats;
    struct communicator_seats *communicators;
    int seat_count, communicator_count;
    int *of_line; /* NONE for a line without a seat */
    bool is_recorded;
};

struct seating seating_of(const struct trace *trace, const struct timelines *ranks);
/* One communicator of all ranks that call MPI, whatever the trace records. */
struct seating seating_of_world(const struct trace *trace, const struct timelines *ranks);
void seating_free(struct seating *seating);

static inline int communicator_of(const struct seating *seating, int line)
{
    return line == NONE || seating->of_line[line] == NONE
               ? NONE
               : seating->seats[seating->of_line[line]].communicator;
}

#endif
