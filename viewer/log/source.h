/* The trace on show, together with the file that the user named for it. */
#ifndef VIEWER_LOG_SOURCE_H
#define VIEWER_LOG_SOURCE_H

#include <sys/stat.h>

#include "viewer/analysis/trace.h"
#include "viewer/log/converter.h"

struct source {
    struct trace trace; /* first, for source_of */
    char *path;         /* as it was named */
    char *slog2_path;   /* the same, unless that is a log */
    char **options;     /* with which that was converted */
    size_t option_count;
    struct stat as_opened; /* of the SLOG2 file */
    bool has_changed;
};

/* NULL on failure; the error is then empty if the converter has already said why. */
struct source *source_open(const char *path, struct conversion *how, struct error *err);
void source_close(struct source *source);

enum source_change { SOURCE_AS_IT_WAS, SOURCE_REPLACED, SOURCE_OVERWRITTEN };

/* Tells of a change once. A replaced file is still read as it was. One that is overwritten may give
 * sound nodes of another trace, so that becomes the trace's damage. */
enum source_change source_look_for_change(struct source *source);

/* Whether NAME.slog2 was named, and NAME.clog2 is of a later run. */
bool source_has_newer_log(const struct source *source);

/* Of a trace that source_open opened. */
static inline struct source *source_of(struct trace *trace)
{
    return (struct source *)trace;
}

#endif
