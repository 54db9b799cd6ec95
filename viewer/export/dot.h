/* The graph of a finished study of clusters, for Graphviz. */
#ifndef VIEWER_EXPORT_DOT_H
#define VIEWER_EXPORT_DOT_H

#include "common/output.h"
#include "viewer/analysis/study.h"

/* Of the graph that the table is about; with NONE, of the ranks by dependency. */
void dot_write(struct output *out, const struct study *study, int table);

#endif
