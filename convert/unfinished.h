/* States that never ended: each is drawn to the end of the trace as "NAME (unfinished)". */
#ifndef CONVERT_UNFINISHED_H
#define CONVERT_UNFINISHED_H

#include "convert/conversion.h"
#include "trace/state_matcher.h"

/* The categories must have their final names. */
bool write_unfinished(struct conversion *conversion, const struct definitions *definitions,
                      struct state_matcher *matcher, double end);

#endif
