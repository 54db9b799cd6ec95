/* The numbers of find terms as users type them: "7", "1.5 ms", "64k", "0-7", "1..2ms". */
#ifndef VIEWER_ANALYSIS_FIND_AMOUNT_H
#define VIEWER_ANALYSIS_FIND_AMOUNT_H

#include "viewer/analysis/find/find.h"

enum amount_kind { AMOUNT_WHOLE, AMOUNT_TIME, AMOUNT_BYTES };

enum comparison { IS_EQUAL, IS_UNEQUAL, IS_BELOW, IS_AT_MOST, IS_ABOVE, IS_AT_LEAST };

/* Reads a number or, for the two equalities, a range, and moves past it. The choice gets the bounds
 * of what the comparison lets pass; those of IS_UNEQUAL are for the caller to negate. */
bool read_bounds(const char **at, enum amount_kind kind, enum comparison comparison,
                 struct find_choice *choice);

#endif
