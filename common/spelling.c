#include "common/spelling.h"

#include <string.h>

enum { LONGEST_NAME = 32 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How many letters must be added, dropped, changed or swapped. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t rows = strnlen(a, LONGEST_NAME);
    size_t columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i == 0 || j == 0 ? i + j
                                          : least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                                                  cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void nearest_offer(struct nearest *nearest, const char *typed, const char *name)
{
    size_t distance = edit_distance(name, typed);
    if (distance <= (strlen(typed) + 1) / 3 && (!nearest->name || distance < nearest->distance))
        *nearest = (struct nearest){name, distance};
}
