/* Inclusive time in previews. They do not record what is nested in what, so this estimates it. */
#ifndef VIEWER_ANALYSIS_OUTER_H
#define VIEWER_ANALYSIS_OUTER_H

#include "viewer/analysis/lane.h"

/* Sets each part's `outer`: its share of the picture once the stack is cut after so many visible
 * levels. `covered` is the share of the time that the parts fill together. */
void outer_shares(struct preview_part *parts, size_t count, double covered, int levels);

#endif
