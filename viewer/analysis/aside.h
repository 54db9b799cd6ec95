/* Runs a refiner to its end on a second thread, while the first does other work on the trace. */
#ifndef VIEWER_ANALYSIS_ASIDE_H
#define VIEWER_ANALYSIS_ASIDE_H

#include "viewer/analysis/refiner.h"

struct aside;

/* NULL if the refiner is in mid-survey, or there is no second core or thread for it. Else, until
 * aside_finish, only its plan may be looked at, and the trace's categories must stay as they are.
 */
struct aside *aside_start(struct refiner *refiner);

/* Waits until the refiner is done, and gives the trace any damage that it met. */
void aside_finish(struct aside *aside);

#endif
