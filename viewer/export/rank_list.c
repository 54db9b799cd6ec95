#include "viewer/export/rank_list.h"

#include <stdlib.h>

#include "common/memory.h"
#include "common/output.h"

static int compare_ranks(const void *left, const void *right)
{
    const int64_t *a = left;
    const int64_t *b = right;
    return (*a > *b) - (*a < *b);
}

char *rank_list(const struct timelines *timelines, const bool *members)
{
    int64_t *ranks = must_allocate((size_t)timelines->count, sizeof *ranks);
    size_t count = 0;
    for (int i = 0; i < timelines->count; i++)
        if (!members || members[i])
            ranks[count++] = timelines->items[i].rank;
    qsort(ranks, count, sizeof *ranks, compare_ranks);

    struct output list = {0};
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count && ranks[last + 1] <= ranks[last] + 1)
            last++;
        if (first > 0)
            output_char(&list, ',');
        output_integer(&list, ranks[first]);
        if (ranks[last] > ranks[first]) {
            output_char(&list, '-');
            output_integer(&list, ranks[last]);
        }
    }
    output_char(&list, '\0');
    free(ranks);
    return list.text;
}
