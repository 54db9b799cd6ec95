/* One analysis at work on one question. */
#ifndef VIEWER_ANALYSIS_STUDY_H
#define VIEWER_ANALYSIS_STUDY_H

#include "viewer/analysis/analysis.h"

struct study {
    const struct analysis *analysis;
    struct question question;
    void *work;
    double progress;
    struct answer answer; /* as of the last study_tabulate */
    bool *members;        /* the question's */
};

/* Copies the question. Without members, it is about all timelines. */
struct study *study_start(const struct analysis *analysis, const struct question *question);
void study_free(struct study *study);

/* Returns whether it is done. */
bool study_run(struct study *study, double deadline);
void study_tabulate(struct study *study);

bool study_answers(const struct study *study, const struct analysis *analysis,
                   const struct question *question);

static inline bool study_is_done(const struct study *study)
{
    return study->progress >= 1;
}

#endif
