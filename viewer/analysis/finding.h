/* The one thing that a survey most wants the user to know. */
#ifndef VIEWER_ANALYSIS_FINDING_H
#define VIEWER_ANALYSIS_FINDING_H

#include "viewer/analysis/survey.h"

struct finding {
    char text[256]; /* a sentence without its full stop */
    int timeline;   /* the one to look at, or NONE */
};

/* The survey must be done. */
struct finding top_finding(const struct trace *trace, const struct survey *survey);

#endif
