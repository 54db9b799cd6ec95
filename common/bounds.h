/* Minimum, maximum and clamp. Unlike fmin and fmax, those for doubles compile to one instruction.
 */
#ifndef COMMON_BOUNDS_H
#define COMMON_BOUNDS_H

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* `low` wins if the bounds cross. */
static inline int clamp_int(int value, int low, int high)
{
    return max_int(min_int(value, high), low);
}

static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}

/* `low` wins if the bounds cross, and over NaN. */
static inline double clamp_double(double value, double low, double high)
{
    return max_double(min_double(high, value), low);
}

#endif
