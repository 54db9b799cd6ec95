/* Finds the name that a mistyped one was meant to be. */
#ifndef COMMON_SPELLING_H
#define COMMON_SPELLING_H

#include <stddef.h>

/* Starts zeroed. `name` stays NULL while none is near enough. */
struct nearest {
    const char *name;
    size_t distance;
};

void nearest_offer(struct nearest *nearest, const char *typed, const char *name);

#endif
