/* An array that a TRACE-API library first announces and then fills. Neither count is trusted. */
#ifndef CONVERT_PLUGIN_PARCEL_H
#define CONVERT_PLUGIN_PARCEL_H

#include <stddef.h>

#include "common/error.h"

/* Starts zeroed, and is used again and again. */
struct parcel {
    void *base;
    int count, position, most;
    const char *contents;
    size_t room;
};

/* The four arguments by which the API passes one. */
#define PARCEL(parcel) &(parcel)->count, (parcel)->base, &(parcel)->position, (parcel)->most

/* Makes zeroed room for `count` elements and a NUL. `contents` is a plural, for messages. */
bool parcel_prepare(struct parcel *parcel, const char *contents, int64_t count, int limit,
                    size_t element_size, struct error *err);

/* After the library has filled it: leaves in `count` how many elements came. */
bool parcel_check(struct parcel *parcel, struct error *err);

#endif
