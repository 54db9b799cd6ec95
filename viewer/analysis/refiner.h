/* Runs surveys of one plan at ever finer resolution: a quick one first, the best in the end. */
#ifndef VIEWER_ANALYSIS_REFINER_H
#define VIEWER_ANALYSIS_REFINER_H

#include "viewer/analysis/survey.h"

struct refiner {
    struct trace *trace;
    bool patient;  /* nobody looks before the end, so skip the quick surveys */
    bool thorough; /* it goes on until no preview is left */
    struct survey_plan plan;
    struct survey *latest;  /* the last that finished, or NULL */
    struct survey *running; /* or NULL */
};

void refiner_free(struct refiner *refiner);

/* Takes the plan over. If it is another than before, starts again from the quickest survey. */
void refiner_aim(struct refiner *refiner, struct survey_plan plan);

/* Takes over a plan that differs in its rows alone, and goes on from the resolution reached. */
void refiner_amend(struct refiner *refiner, struct survey_plan plan);

/* Takes as its own a finished survey that has the totals which it is after. */
void refiner_adopt(struct refiner *refiner, struct survey *survey);

bool refiner_is_done(const struct refiner *refiner);

/* Works until the deadline or the end of one survey. Returns whether one ended. */
bool refiner_work(struct refiner *refiner, double deadline);

/* The latest survey or, before there is one, as much as the first has covered. Never NULL. */
struct survey *refiner_best(struct refiner *refiner);

#endif
