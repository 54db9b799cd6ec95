#include "viewer/analysis/waits/headline.h"

#include <stdio.h>

#include "common/quantity.h"

/* Of the largest share. */
#define NEARLY 0.9

void doubt_add(struct doubt *doubt, const struct wait_finder *finder, struct slog2_span wait)
{
    double length = span_length(wait);
    doubt->waited += length;
    doubt->within_error += length <= finder->clocks.largest_error ? length : 0;
}

struct sentence doubt_preface(const struct doubt *doubt, const struct wait_finder *finder)
{
    struct sentence preface = {""};
    if (doubt->within_error > doubt->waited / 2)
        snprintf(preface.text, sizeof preface.text, "Within the clock error of %s: ",
                 duration_text(finder->clocks.largest_error).text);
    return preface;
}

struct sentence near_tie(const struct table *table, int share_column,
                         const struct timelines *timelines, const char *link, int decimals)
{
    struct sentence tie = {""};
    double least = NEARLY * table_value(table, 0, share_column);
    size_t tied = 1;
    while (tied < table->row_count && table->places[tied].timeline != NONE &&
           table_value(table, tied, share_column) >= least)
        tied++;
    if (tied == 1)
        return tie;
    char others[64] = "";
    if (tied > 2)
        snprintf(others, sizeof others, "; %zu more %s close", tied - 2, tied == 3 ? "is" : "are");
    snprintf(tie.text, sizeof tie.text, ", and %s %s %s %s%s",
             percent_text(table_value(table, 1, share_column), decimals).text, link,
             timelines->noun, timelines->items[table->places[1].timeline].label, others);
    return tie;
}
