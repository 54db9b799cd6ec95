#include "viewer/analysis/summary/rank_text.h"

#include <limits.h>
#include <string.h>

#include "common/output.h"

enum { BRIEF_RUNS = 4 };

/* Ranks are neighbours by their numbers, and longer paths by their place in the map. */
static bool follows(const struct timelines *timelines, int before, int timeline)
{
    const struct timeline *item = &timelines->items[timeline];
    return timeline == before + 1 &&
           (strchr(item->label, '.') || item->rank == (int64_t)item[-1].rank + 1);
}

static char *ranks_text(const struct timelines *timelines, const int *listed, int count, int runs)
{
    struct output text = {0};
    int first = 0;
    for (int last = 0; first < count && runs > 0; first = ++last, runs--) {
        while (last + 1 < count && follows(timelines, listed[last], listed[last + 1]))
            last++;
        output_text(&text, first > 0 ? ", " : "");
        output_text(&text, timelines->items[listed[first]].label);
        if (last > first) {
            output_char(&text, '-');
            output_text(&text, timelines->items[listed[last]].label);
        }
    }
    if (first < count) {
        output_text(&text, " and ");
        output_integer(&text, count - first);
        output_text(&text, " more");
    }
    output_char(&text, '\0');
    return text.text;
}

char *all_ranks_text(const struct timelines *timelines, const int *listed, int count)
{
    return ranks_text(timelines, listed, count, INT_MAX);
}

char *brief_ranks_text(const struct timelines *timelines, const int *listed, int count)
{
    return ranks_text(timelines, listed, count, BRIEF_RUNS);
}
