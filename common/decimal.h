/* The decimal digits of a binary number, as Java 17 chooses them: the fewest that read back as
 * the same value, except that integers below 2^63 and powers of two can get a few more. */
#ifndef COMMON_DECIMAL_H
#define COMMON_DECIMAL_H

#include <stdint.h>

struct decimal { /* digits x 10^exponent */
    uint64_t digits;
    int exponent;
};

/* The value must be finite and not 0; its sign is ignored. The digits end in no zero. */
struct decimal decimal_of_double(double value);
struct decimal decimal_of_float(float value);

#endif
