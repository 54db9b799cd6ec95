/* "NAME (polling)" and "NAME (unfinished)" are calls of NAME: the three make one family. */
#ifndef VIEWER_ANALYSIS_STATS_FAMILIES_H
#define VIEWER_ANALYSIS_STATS_FAMILIES_H

#include "viewer/analysis/scope.h"

enum variant { VARIANT_PLAIN, VARIANT_FOLD, VARIANT_UNFINISHED };

struct kinship {
    int head; /* NAME's category; if the file has none, the family's first stands in for it */
    enum variant variant;
    char *bare_name; /* NAME, in one that stands in */
};

/* By category. */
struct kinship *families_find(const struct trace *trace);
void families_free(struct kinship *families, const struct trace *trace);

const char *family_name(const struct kinship *families, const struct trace *trace, int category);

/* What one drawable adds to a scope's count. */
struct calls {
    double count;    /* of those that start in the scope */
    double duration; /* of each, whole; the mean in a fold */
    double density;  /* the share of its span that is in the calls: below 1 in a fold */
};

/* A fold's calls are taken to be evenly spread. */
struct calls calls_of_fold(const struct question *question, const struct slog2_drawable *fold);

/* All of a fold's calls, whatever the scope. */
double fold_size(const struct slog2_drawable *fold);

static inline struct calls calls_of_state(const struct question *question, enum variant variant,
                                          const struct slog2_drawable *state)
{
    if (variant == VARIANT_FOLD)
        return calls_of_fold(question, state);
    return (struct calls){starts_in_scope(question, state->span.start), span_length(state->span),
                          1};
}

/* An event is at its vertex, and an arrow counts where it is sent. */
static inline struct calls calls_of_other(const struct question *question,
                                          const struct slog2_drawable *drawable)
{
    return (struct calls){starts_in_scope(question, drawable->first.time),
                          drawable->last.time - drawable->first.time, 1};
}

#endif
