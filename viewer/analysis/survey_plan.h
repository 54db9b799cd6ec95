/* What a survey is asked to find out. */
#ifndef VIEWER_ANALYSIS_SURVEY_PLAN_H
#define VIEWER_ANALYSIS_SURVEY_PLAN_H

#include "viewer/analysis/analysis.h"
#include "viewer/analysis/axis.h"
#include "viewer/analysis/drawing.h"

enum row_kind {
    ROW_TIMELINE,
    ROW_FOLD,    /* the mean of several timelines */
    ROW_OUTLIER, /* one member of the fold above it */
    ROW_LINE,    /* one line of the timeline above it */
    ROW_DEPTH,   /* one depth of that timeline's stack */
};

struct row {
    enum row_kind kind;
    int first, count; /* of the plan's members */
    int part;         /* which line or depth */
};

struct survey_plan {
    struct axis axis;
    const struct timelines *timelines;
    int *members; /* the timelines that totals cover, in the order of the screen */
    int member_count;
    struct row *rows; /* those that get cells */
    int row_count;
    bool *hidden; /* by category */
    int category_count;
    bool keeps_keys_alive; /* it never waits long for the disk, and finds the same */

    /* These change cells alone, and do nothing when zeroed. */
    char filter[FIND_TEXT_ROOM]; /* find terms; what does not match them is as if hidden */
    int depth;                   /* states with this many visible ones around them are too */
    bool skips_envelopes;        /* a state that holds nearly the whole run is not one of those */
    int *rarity;                 /* by category, 0 for the rarest; has cells note their rarest */
    bool by_duration;
    struct duration_scale durations;
};

/* A plan for all timelines, with no rows and nothing hidden. */
struct survey_plan survey_plan_for_totals(const struct trace *trace,
                                          const struct timelines *timelines, struct axis axis);
struct survey_plan survey_plan_copy(const struct survey_plan *plan);
void survey_plan_free(struct survey_plan *plan);

bool survey_plans_equal(const struct survey_plan *a, const struct survey_plan *b);

/* Whether the two have the same rows and columns, whatever is drawn in them. */
bool survey_plans_share_cells(const struct survey_plan *a, const struct survey_plan *b);

/* Whether the two give the same figures, whatever their cells. */
bool survey_plans_share_totals(const struct survey_plan *a, const struct survey_plan *b);

static inline bool row_is_part(const struct row *row)
{
    return row->kind == ROW_LINE || row->kind == ROW_DEPTH;
}

#endif
