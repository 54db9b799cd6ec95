/* The trace on show, together with the file that the user named for it. */
#ifndef VIEWER_LOG_SOURCE_H
#define VIEWER_LOG_SOURCE_H

#include "viewer/analysis/trace.h"
#include "viewer/log/converter.h"

struct source {
    struct trace trace; /* first, for source_of */
    char *path;         /* as it was named */
    char *slog2_path;   /* the same, unless that is a log */
    char **options;     /* with which that was converted */
    size_t option_count;
};

/* NULL on failure; the error is then empty if the converter has already said why. */
struct source *source_open(const char *path, struct conversion *how, struct error *err);
void source_close(struct source *source);

/* Of a trace that source_open opened. */
static inline struct source *source_of(struct trace *trace)
{
    return (struct source *)trace;
}

#endif
