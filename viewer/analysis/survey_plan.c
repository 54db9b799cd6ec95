#include "viewer/analysis/survey_plan.h"

#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

struct survey_plan survey_plan_for_totals(const struct trace *trace,
                                          const struct timelines *timelines, struct axis axis)
{
    struct survey_plan plan = {
        .axis = axis,
        .timelines = timelines,
        .members = must_allocate((size_t)timelines->count, sizeof *plan.members),
        .member_count = timelines->count,
        .rows = must_allocate(0, sizeof *plan.rows),
        .hidden = must_allocate((size_t)trace->category_count, sizeof *plan.hidden),
        .category_count = trace->category_count,
    };
    for (int i = 0; i < timelines->count; i++)
        plan.members[i] = i;
    return plan;
}

struct survey_plan survey_plan_copy(const struct survey_plan *plan)
{
    struct survey_plan copy = *plan;
    copy.members = must_copy(plan->members, (size_t)plan->member_count, sizeof *plan->members);
    copy.rows = must_copy(plan->rows, (size_t)plan->row_count, sizeof *plan->rows);
    copy.hidden = must_copy(plan->hidden, (size_t)plan->category_count, sizeof *plan->hidden);
    if (plan->rarity)
        copy.rarity = must_copy(plan->rarity, (size_t)plan->category_count, sizeof *plan->rarity);
    return copy;
}

void survey_plan_free(struct survey_plan *plan)
{
    free(plan->members);
    free(plan->rows);
    free(plan->hidden);
    free(plan->rarity);
    *plan = (struct survey_plan){0};
}

bool survey_plans_share_totals(const struct survey_plan *a, const struct survey_plan *b)
{
    return a->timelines == b->timelines && same_span(a->axis.span, b->axis.span) &&
           a->axis.columns == b->axis.columns && a->member_count == b->member_count &&
           memcmp(a->members, b->members, (size_t)a->member_count * sizeof *a->members) == 0;
}

bool survey_plans_share_cells(const struct survey_plan *a, const struct survey_plan *b)
{
    return survey_plans_share_totals(a, b) && a->row_count == b->row_count &&
           memcmp(a->rows, b->rows, (size_t)a->row_count * sizeof *a->rows) == 0;
}

/* Rarity and the scale of durations follow from the trace. */
bool survey_plans_equal(const struct survey_plan *a, const struct survey_plan *b)
{
    return survey_plans_share_cells(a, b) &&
           memcmp(a->hidden, b->hidden, (size_t)a->category_count * sizeof *a->hidden) == 0 &&
           strcmp(a->filter, b->filter) == 0 && a->depth == b->depth &&
           a->skips_envelopes == b->skips_envelopes && !a->rarity == !b->rarity &&
           a->by_duration == b->by_duration;
}
