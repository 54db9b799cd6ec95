/* MPE's view maps, from the lines of an event log. */
#ifndef CONVERT_LINE_MAPS_H
#define CONVERT_LINE_MAPS_H

#include "convert/conversion.h"

/* Call after the last drawable: only the lines that carry one are listed. */
bool add_line_maps(struct conversion *conversion, const struct definitions *definitions);

#endif
