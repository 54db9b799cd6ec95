#include "viewer/analysis/drawing.h"

#include <math.h>

/* Step 0 is a nanosecond. */
static double edge_at(int step)
{
    int decade = step / 2;
    return (step % 2 == 0 ? 1 : 3) * pow(10, decade) / 1e9;
}

struct duration_scale duration_scale_around(double seconds)
{
    enum { EDGES = DURATION_BINS - 1, LAST_STEP = 32 };
    int top = EDGES - 1;
    while (top < LAST_STEP && edge_at(top) <= seconds)
        top++;
    struct duration_scale scale;
    for (int i = 0; i < EDGES; i++)
        scale.edges[i] = edge_at(top - (EDGES - 1) + i);
    return scale;
}
