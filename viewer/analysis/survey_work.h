/* Inside a running survey: what it does with each drawable and preview. */
#ifndef VIEWER_ANALYSIS_SURVEY_WORK_H
#define VIEWER_ANALYSIS_SURVEY_WORK_H

#include "viewer/analysis/find/find.h"
#include "viewer/analysis/survey.h"

struct survey_work {
    struct trace *trace;
    struct slog2_query *query;
    struct finder *filter; /* or NULL */
    bool *hidden;          /* by the plan, or by the filter */
    struct lane_rules rules;
    struct stack_cut cut;
    struct lane *lanes; /* one for each timeline, then one for each row */
    int lane_count, finished_lanes;
    struct route *routes;
    double *in_calls, *in_states; /* seconds, by timeline */
};

void survey_add_drawable(struct survey *survey, const struct slog2_drawable *drawable);
void survey_add_preview(struct survey *survey, const struct slog2_preview *preview);

/* For its lanes, whose context is the survey. The first only colours cells. */
void survey_draw(void *context, const struct lane *lane, const struct spell *spell);
void survey_spend(void *context, const struct lane *lane, const struct spell *spell);
void survey_spend_previews(void *context, const struct lane *lane, const struct spell *spells,
                           size_t count);

#endif
