/* Inside the opening of a trace: which lines it has, and what its root tells of each. */
#ifndef VIEWER_ANALYSIS_TRACE_LINES_H
#define VIEWER_ANALYSIS_TRACE_LINES_H

#include "viewer/analysis/trace.h"

/* Sets `lines`, `line_facts` and `has_mpi`. The span and the categories must be known. */
void trace_find_lines(struct trace *trace);

#endif
