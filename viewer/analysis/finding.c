#include "viewer/analysis/finding.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

/* Beyond this a ratio says less than the two shares do. */
enum { LARGEST_RATIO = 20 };

static struct finding PRINTF_LIKE(2) say(int timeline, const char *format, ...)
{
    struct finding finding = {.timeline = timeline};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    finding.text[0] = (char)toupper((unsigned char)finding.text[0]);
    return finding;
}

static int largest_category(const struct trace *trace, const struct survey *survey)
{
    int largest = NONE;
    for (int i = 0; i < trace->category_count; i++)
        if ((trace->categories[i].class != CALL_NONE || !trace->has_mpi) &&
            survey->totals[i].self > (largest == NONE ? 0 : survey->totals[largest].self))
            largest = i;
    return largest;
}

static double mpi_percent(const struct trace *trace, const struct survey *survey)
{
    double share = 0;
    for (int i = 0; i < trace->category_count; i++)
        share += trace->categories[i].class != CALL_NONE ? survey_share(survey, i) : 0;
    return 100 * share;
}

/* A survey takes the gaps between folded polls for time in them. */
static bool holds_polls(const struct trace *trace, const struct survey *survey)
{
    for (int i = 0; i < trace->category_count; i++)
        if (trace->categories[i].is_folded && survey->totals[i].self > 0)
            return true;
    return false;
}

static struct finding about_timeline(const struct survey *survey, int timeline, const char *mark)
{
    const struct balance *balance = &survey->balance;
    const char *noun = survey->plan.timelines->noun;
    const char *label = survey->plan.timelines->items[timeline].label;
    double busy = balance->busy[timeline];
    if (busy < balance->median || busy > LARGEST_RATIO * balance->median)
        return say(timeline, "%s %s is busy %s%.0f%% of the time, the median %s %.0f%%", noun,
                   label, mark, 100 * busy, noun, 100 * balance->median);
    if (balance->far_above > 1)
        return say(timeline, "%s %s is busy %s%.1f× the median %s, and leads %d slow ones", noun,
                   label, mark, busy / balance->median, noun, balance->far_above);
    return say(timeline, "%s %s is busy %s%.1f× the median %s", noun, label, mark,
               busy / balance->median, noun);
}

struct finding top_finding(const struct trace *trace, const struct survey *survey)
{
    const struct balance *balance = &survey->balance;
    const char *mark = survey_is_exact(survey) ? "" : "~";
    int largest = largest_category(trace, survey);
    if (survey->cost.nodes == 0)
        return say(NONE, "Reading the run");
    if (largest == NONE)
        return say(NONE, "No state here takes any time");
    if (!trace->has_mpi)
        return say(NONE, "No MPI calls by name; %s%.0f%% of all time goes to %.100s", mark,
                   100 * survey_share(survey, largest), trace->categories[largest].name);
    if (balance->far_above > 0)
        return about_timeline(survey, balance->busiest, mark);
    if (balance->outliers.count > 0)
        return about_timeline(survey, balance->idlest, mark);
    /* A survey knows who is busy, and not who waits for whom. */
    double in_mpi = mpi_percent(trace, survey);
    return say(
        NONE, "No %s is much busier than the rest; MPI takes %s%.*f%%. Press 1 or 6 for more",
        survey->plan.timelines->noun, holds_polls(trace, survey) ? "~" : mark, in_mpi < 1, in_mpi);
}
