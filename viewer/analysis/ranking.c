#include "viewer/analysis/ranking.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "common/memory.h"

struct criteria {
    const struct trace *trace;
    const struct category_totals *totals;
    enum measure measure;
};

static int larger_first(double a, double b)
{
    return (a < b) - (a > b);
}

static int compare_by(const struct criteria *criteria, enum measure measure, int a, int b)
{
    static const int shape_order[] = {[SLOG2_STATE] = 0, [SLOG2_ARROW] = 1, [SLOG2_EVENT] = 2};
    const struct trace *trace = criteria->trace;
    const struct category_totals *totals = criteria->totals;
    switch (measure) {
    case BY_SELF:
        return larger_first(totals[a].self, totals[b].self);
    case BY_INCLUSIVE:
        return larger_first(totals[a].inclusive, totals[b].inclusive);
    case BY_DRAWN:
        return larger_first(totals[a].drawn, totals[b].drawn);
    case BY_CALLS:
        return larger_first(totals[a].calls, totals[b].calls);
    case BY_NAME:
        return strcasecmp(trace->categories[a].name, trace->categories[b].name);
    case BY_SHAPE:
        return shape_order[trace->categories[a].topology] -
               shape_order[trace->categories[b].topology];
    default:
        return larger_first(trace->stored_categories[b].index, trace->stored_categories[a].index);
    }
}

static int compare_categories(const void *left, const void *right, void *context)
{
    const struct criteria *criteria = context;
    int a = *(const int *)left;
    int b = *(const int *)right;
    int order = compare_by(criteria, criteria->measure, a, b);
    if (order == 0)
        order = compare_by(criteria, BY_CALLS, a, b);
    return order != 0 ? order : compare_by(criteria, BY_INDEX, a, b);
}

struct ranking rank_categories(const struct trace *trace, const struct survey *survey,
                               enum measure measure)
{
    struct ranking ranking = {must_allocate((size_t)trace->category_count, sizeof(int)), 0};
    for (int i = 0; i < trace->category_count; i++)
        if (!trace->categories[i].is_preview || survey->totals[i].self > 0)
            ranking.categories[ranking.count++] = i;
    struct criteria criteria = {trace, survey->totals, measure};
    qsort_r(ranking.categories, (size_t)ranking.count, sizeof(int), compare_categories, &criteria);
    return ranking;
}

/* Previews count a run of polls as one, but none is rare. Among equals the longer state wins. */
static int compare_rarity(const void *left, const void *right, void *context)
{
    const struct criteria *criteria = context;
    int a = *(const int *)left;
    int b = *(const int *)right;
    int order = criteria->trace->categories[a].is_folded - criteria->trace->categories[b].is_folded;
    if (order == 0)
        order = larger_first(round(criteria->totals[b].calls), round(criteria->totals[a].calls));
    return order != 0 ? order : compare_categories(left, right, context);
}

int *rank_rarity(const struct trace *trace, const struct survey *survey)
{
    int *sorted = must_allocate((size_t)trace->category_count, sizeof *sorted);
    int *rarity = must_allocate((size_t)trace->category_count, sizeof *rarity);
    for (int i = 0; i < trace->category_count; i++)
        sorted[i] = i;
    struct criteria criteria = {trace, survey->totals, BY_SELF};
    qsort_r(sorted, (size_t)trace->category_count, sizeof *sorted, compare_rarity, &criteria);
    for (int i = 0; i < trace->category_count; i++)
        rarity[sorted[i]] = i;
    free(sorted);
    return rarity;
}
