#include "viewer/analysis/summary/efficiency.h"

#include <stdlib.h>

#include "common/memory.h"

static int compare_seconds(const void *left, const void *right)
{
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

struct efficiency efficiency_of(const struct activity *activity)
{
    const struct question *question = activity->question;
    const struct timelines *timelines = question->timelines;
    struct efficiency result = {0, 0, NONE, NONE, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    double *busy = must_allocate((size_t)timelines->count, sizeof *busy);
    double sum = 0;
    for (int i = 0; i < timelines->count; i++) {
        if (!question->members[i])
            continue;
        if (!timelines->items[i].works_between_calls) {
            result.bystanders += timelines->items[i].facts.calls_mpi;
            continue;
        }
        double own = busy[result.compared++] = activity_busy(activity, i);
        sum += own;
        if (result.busiest == NONE || own > result.most) {
            result.busiest = i;
            result.most = own;
        }
        if (result.idlest == NONE || own < result.least) {
            result.idlest = i;
            result.least = own;
        }
    }
    if (result.compared > 0) {
        qsort(busy, (size_t)result.compared, sizeof *busy, compare_seconds);
        result.median = (busy[(result.compared - 1) / 2] + busy[result.compared / 2]) / 2;
        result.mean = sum / result.compared;
    }
    free(busy);

    double span = span_length(question->range);
    result.load_balance = result.most > 0 ? result.mean / result.most : (double)NAN;
    result.communication = span > 0 ? result.most / span : (double)NAN;
    result.parallel = span > 0 ? result.mean / span : (double)NAN;
    return result;
}
