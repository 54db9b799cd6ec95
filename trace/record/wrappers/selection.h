/* The lists of --only and --skip, for those who know no MPI. */
#ifndef TRACE_RECORD_WRAPPERS_SELECTION_H
#define TRACE_RECORD_WRAPPERS_SELECTION_H

#include "common/error.h"

/* Fails if words match no call, and names them. */
bool check_call_lists(const char *only, const char *skip, struct error *err);

#endif
