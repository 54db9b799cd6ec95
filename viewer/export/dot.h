/* The graph of a finished study of clusters, for Graphviz. */
#ifndef VIEWER_EXPORT_DOT_H
#define VIEWER_EXPORT_DOT_H

#include "common/output.h"
#include "viewer/analysis/study.h"

/* Starts zeroed. */
struct dot {
    size_t edges_written;
    double most_messages;
};

/* Of the graph that the table is about; with NONE, of the ranks by dependency. Writes on until the
 * deadline, and returns whether it is done. */
bool dot_write(struct dot *dot, struct output *out, const struct study *study, int table,
               double deadline);

#endif
