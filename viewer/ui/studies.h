/* The analyses that the screen is waiting for, and the last few that it showed. */
#ifndef VIEWER_UI_STUDIES_H
#define VIEWER_UI_STUDIES_H

#include "viewer/analysis/study.h"

enum { KEPT_STUDIES = 8 };

struct kept_study {
    struct study *study;     /* or NULL */
    unsigned long wanted_in; /* the last round in which somebody wanted it */
    bool stopped;
    unsigned long edition; /* no two answers have the same */
    double tabulate_at;
};

struct studies {
    struct kept_study kept[KEPT_STUDIES];
    unsigned long round, editions;
};

void studies_free(struct studies *studies);

/* Begins a round. Whoever still wants a study must say so again, or it is paused. */
void studies_next_round(struct studies *studies);

/* Starts it unless it is kept. The result holds until the next round. */
struct kept_study *studies_want(struct studies *studies, const struct analysis *analysis,
                                const struct question *question);

/* Works until the deadline. Returns whether an answer changed. */
bool studies_work(struct studies *studies, double deadline);

/* One that is wanted and has work left, or NULL. */
const struct study *studies_running(const struct studies *studies);

/* Each returns whether there was one to stop or to go on with. */
bool studies_stop(struct studies *studies);
bool studies_resume(struct studies *studies);

#endif
