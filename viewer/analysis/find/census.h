/* In which columns of the whole run a match starts. */
#ifndef VIEWER_ANALYSIS_FIND_CENSUS_H
#define VIEWER_ANALYSIS_FIND_CENSUS_H

#include "viewer/analysis/axis.h"
#include "viewer/analysis/find/find.h"
#include "viewer/analysis/pass.h"

struct census {
    struct finder *finder;
    struct axis axis;
    bool *columns;
    struct pass pass;
};

/* Takes the finder over. */
struct census *census_start(struct trace *trace, struct finder *finder, int columns);
void census_free(struct census *census);

/* Returns whether it is done. */
bool census_run(struct census *census, double deadline);

#endif
