/* Times, counts and sizes as people read and type them. */
#ifndef COMMON_QUANTITY_H
#define COMMON_QUANTITY_H

#include "common/error.h"

/* Returned by value, so that several fit in one printf call. */
struct quantity {
    char text[64];
};

struct time_unit {
    const char *name;
    double seconds;
};

/* The largest of s, ms, µs and ns in which the time is at least 1. */
struct time_unit time_unit_for(double seconds);

/* The least of 1, 2 or 5 times a power of ten that is no less. */
double round_step(double least);

/* How many decimals tell apart values that differ by `step`. */
int decimals_for(double step);

/* Three digits and a unit: "61.4 ms". */
struct quantity duration_text(double seconds);

/* With the digits that tell times `step` apart: "26.3199 ms", "26.08 to 26.88 ms". */
struct quantity time_text(double time, double step);
struct quantity time_range_text(double start, double end, double step);

/* At most five characters: "6400", "1.28M". */
struct quantity count_text(double count);
struct quantity bytes_text(double bytes);

/* Of a share from 0 to 1: "42%". */
struct quantity percent_text(double share, int decimals);

/* Reads "20ms..40ms", in s, ms, us, µs, ns, min or h. A number without a unit takes that of the
 * other end, or else seconds. An end that is left out is infinite. */
bool parse_time_range(const char *text, double *start, double *end);

/* The same for the value of --time, with a message if it will not do. */
bool read_time_option(const char *text, double *start, double *end, struct error *err);

#endif
