/* One pass over a range of the trace at one resolution. It yields all that a frame shows: cells,
 * totals and messages. It runs in slices, and its memory does not grow with what it reads. */
#ifndef VIEWER_ANALYSIS_SURVEY_H
#define VIEWER_ANALYSIS_SURVEY_H

#include "viewer/analysis/balance.h"
#include "viewer/analysis/overlay.h"
#include "viewer/analysis/strip.h"
#include "viewer/analysis/survey_plan.h"
#include "viewer/analysis/traffic.h"

struct category_totals {
    double calls; /* or events, or messages; counted where they start, folded polls in full */
    double inclusive, self;
    double drawn; /* in its colour: its self time, and that of hidden states inside it */
};

struct survey {
    struct survey_plan plan;
    double resolution;
    bool done;
    double reached; /* the time that it has come to */

    struct strip *strips;           /* by row */
    struct category_totals *totals; /* by category, over the members */
    struct traffic traffic;
    struct profile load;    /* timelines in a call; in any state if the trace has no calls */
    struct balance balance; /* once done */
    int *depths;            /* the deepest stack of each timeline */
    double previewed;       /* how many drawables it saw only as previews */
    bool needs_drawables;   /* the plan's filter has terms that previews cannot be tested on */
    double by_duration[DURATION_BINS];      /* seconds drawn, if the plan asks */
    struct overlay overlays[OVERLAY_KINDS]; /* off, until somebody else fills them */
    struct {
        long nodes, drawables, previews;
        int64_t bytes;
        double seconds;
    } cost;

    struct survey_work *work;
    int users;
};

/* Copies the plan. */
struct survey *survey_start(struct trace *trace, const struct survey_plan *plan, double resolution);

/* Works until it is done or clock_seconds() passes the deadline. Returns whether it is done. */
bool survey_run(struct survey *survey, double deadline);

/* Finishes it with no more than it has read. */
void survey_cut_short(struct survey *survey);

/* Brings the cells of an unfinished survey up to what it has read. */
void survey_show_progress(struct survey *survey);

struct survey *survey_retain(struct survey *survey);
void survey_release(struct survey *survey);

static inline bool survey_is_exact(const struct survey *survey)
{
    return survey->done && survey->cost.previews == 0;
}

/* The category's self time, out of all the members' time. */
static inline double survey_share(const struct survey *survey, int category)
{
    return survey->totals[category].self /
           (span_length(survey->plan.axis.span) * survey->plan.member_count);
}

#endif
