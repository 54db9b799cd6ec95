/* Where each timeline stops, and for whom it waits there. */
#ifndef VIEWER_ANALYSIS_SUMMARY_STOPS_H
#define VIEWER_ANALYSIS_SUMMARY_STOPS_H

#include "viewer/analysis/summary/activity.h"
#include "viewer/analysis/waits/collectives.h"

enum stop_kind {
    STOP_IN_CALL,  /* which never returns */
    STOP_IN_STATE, /* of the program's own, which never ends */
    STOP_POLLING,  /* when its log broke off */
    STOP_RUNNING,  /* its last state goes on after the range */
    STOP_RETURNED,
    STOP_SILENT, /* it has no state in the range */
};

struct stop {
    enum stop_kind kind;
    struct occurrence state;
    int family;   /* the head of that state's; NONE if it is silent */
    int after;    /* in a state: the family of what it last did there, or NONE */
    int32_t peer; /* in a call: a rank, below 0 for any, or NO_PEER */
    int awaited;  /* a timeline that it waits for, or NONE */
    int absence;  /* in a collective: its place among the absences, or NONE */
};

struct stops {
    const struct activity *activity;
    struct stop *timelines; /* members or not */
    char **absences;        /* "ranks 1, 3", which never came to a collective */
    size_t absence_count, absence_room;
};

/* The collectives are those of the finished study of waits; without one, NULL. */
void stops_find(struct stops *stops, const struct activity *activity,
                const struct collectives *collectives);
void stops_free(struct stops *stops);

/* A step of stops_find. `speakers` has for each timeline the one that speaks for its rank. */
void stops_find_absences(struct stops *stops, const struct collectives *collectives,
                         const int *speakers);

/* "rank 1", "any rank" or "ranks 1, 3", for the caller to free. NULL if it is not known. */
char *stop_awaited_text(const struct stops *stops, int timeline);

/* The lowest timeline of a circle in which each waits for the next, and which holds up a member.
 * NONE if there is none. */
int stops_find_deadlock(const struct stops *stops);

enum { STOP_COLUMNS = 10 };
extern const struct column stop_columns[STOP_COLUMNS];

/* A row for each group of members that stop alike, the odd ones first. */
void stops_tabulate(const struct stops *stops, struct table *table);

#endif
