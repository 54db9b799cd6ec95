/* The spells of one lane that lie within one column, summed by kind. Where a cell shows only a
 * mean, one spell with their length and their centre of mass does for them all. */
#ifndef VIEWER_ANALYSIS_CRUMBS_H
#define VIEWER_ANALYSIS_CRUMBS_H

#include "viewer/analysis/trace.h"

enum { CRUMB_KINDS = 16 };

struct crumb {
    int category, shown;
    bool in_call;
    double seconds;
    double moment; /* twice the seconds times their mean distance from the start of `span` */
};

struct crumbs {
    struct slog2_span span; /* of those that are held */
    double edge;            /* the right one of their column, as a position on the axis */
    unsigned held;          /* a bit for each kind */
    struct crumb kinds[CRUMB_KINDS];
};

/* False if another kind has its place. */
static inline bool crumbs_add(struct crumbs *crumbs, struct crumb kind, struct slog2_span span,
                              double share)
{
    unsigned place = (unsigned)kind.category % CRUMB_KINDS;
    struct crumb *crumb = &crumbs->kinds[place];
    if (!(crumbs->held & 1U << place))
        *crumb = kind;
    else if (crumb->category != kind.category || crumb->shown != kind.shown ||
             crumb->in_call != kind.in_call)
        return false;
    double seconds = span_length(span) * share;
    crumb->seconds += seconds;
    crumb->moment +=
        seconds * ((span.start - crumbs->span.start) + (span.end - crumbs->span.start));
    crumbs->held |= 1U << place;
    crumbs->span.end = span.end;
    return true;
}

/* What stands for all of that kind. */
static inline struct slog2_span crumb_span(const struct crumbs *crumbs, const struct crumb *crumb)
{
    double offset = (crumb->moment / crumb->seconds - crumb->seconds) / 2;
    double start = clamp_double(crumbs->span.start + offset, crumbs->span.start,
                                crumbs->span.end - crumb->seconds);
    return (struct slog2_span){start, min_double(start + crumb->seconds, crumbs->span.end)};
}

#endif
