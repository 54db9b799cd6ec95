/* A value owns the interval of numbers that round to it. Scale the value and the interval's ends
 * by a power of ten, exactly, to integers of 64 bits; then drop digits while the ends differ. */
#include "common/decimal.h"

#include <float.h>
#include <stdbool.h>
#include <string.h>

#include "common/memory.h"

struct binary { /* mantissa x 2^exponent */
    uint64_t mantissa;
    int exponent;
};

struct scaled {
    uint64_t floor;
    bool exact;
};

/* floor(n x log10 2), for the exponents of doubles. */
static int log10_of_power_of_2(int n)
{
    enum { LOG10_2 = 315653, ONE = 1 << 20 };
    return (n * LOG10_2 - (n < 0 ? ONE - 1 : 0)) / ONE;
}

enum { LIMBS = 28 }; /* of 32 bits: room for 2^55 x 5^326 */

static void multiply(uint32_t limbs[LIMBS], uint32_t factor)
{
    uint64_t carry = 0;
    for (int i = 0; i < LIMBS; i++, carry >>= 32) {
        carry += (uint64_t)limbs[i] * factor;
        limbs[i] = (uint32_t)carry;
    }
}

/* Returns whether nothing remains. */
static bool divide(uint32_t limbs[LIMBS], uint32_t divisor)
{
    uint64_t rest = 0;
    for (int i = LIMBS - 1; i >= 0; i--, rest %= divisor) {
        rest = rest << 32 | limbs[i];
        limbs[i] = (uint32_t)(rest / divisor);
    }
    return rest == 0;
}

static struct scaled scale_slowly(uint64_t number, int twos, int fives)
{
    uint32_t limbs[LIMBS] = {(uint32_t)number, (uint32_t)(number >> 32)};
    bool exact = true;
    for (; fives > 0; fives--)
        multiply(limbs, 5);
    for (; twos > 0; twos--)
        multiply(limbs, 2);
    for (; fives < 0; fives++)
        exact &= divide(limbs, 5);
    for (; twos < 0; twos++)
        exact &= divide(limbs, 2);
    return (struct scaled){(uint64_t)limbs[1] << 32 | limbs[0], exact};
}

/* number x 2^twos x 5^fives. One multiplication serves from nanoseconds up to 2^50 seconds. */
static inline struct scaled scale(uint64_t number, int twos, int fives)
{
#ifdef __SIZEOF_INT128__
    static const uint64_t powers_of_5[] = {
        1,
        5,
        25,
        125,
        625,
        3125,
        15625,
        78125,
        390625,
        1953125,
        9765625,
        48828125,
        244140625,
        1220703125,
        6103515625,
        30517578125,
        152587890625,
        762939453125,
        3814697265625,
        19073486328125,
        95367431640625,
        476837158203125,
        2384185791015625,
        11920928955078125,
        59604644775390625,
        298023223876953125,
        1490116119384765625,
        7450580596923828125,
    };
    if (fives >= 0 && (size_t)fives < COUNT_OF(powers_of_5) && twos <= 0 && twos > -64) {
        __extension__ unsigned __int128 product = (unsigned __int128)number * powers_of_5[fives];
        uint64_t fraction = (uint64_t)product & ((UINT64_C(1) << -twos) - 1);
        return (struct scaled){(uint64_t)(product >> -twos), fraction == 0};
    }
#endif
    return scale_slowly(number, twos, fives);
}

/* The digits wanted are above `low` and at most `high`. Two are always kept, as Java does. */
struct search {
    uint64_t low, high, digits, unit;
    int exponent;
};

static inline void drop_digits(struct search *s, uint64_t power, int count)
{
    while (s->high / power > s->low / power && s->digits / power >= 10) {
        s->low /= power;
        s->high /= power;
        s->digits /= power;
        s->unit *= power;
        s->exponent += count;
    }
}

static struct decimal shortest(struct binary value)
{
    /* In quarters of the last place, which the scaling turns into 10 to 100. The very least
     * values need ten times that, to have a third digit to round by. */
    uint64_t middle = 4 * value.mantissa;
    uint64_t margin = (value.mantissa & (value.mantissa - 1)) == 0 ? 1 : 2;
    int tens = (value.mantissa < 3 ? 2 : 1) - log10_of_power_of_2(value.exponent - 2);
    int twos = value.exponent - 2 + tens;
    struct scaled low = scale(middle - margin, twos, tens);
    struct scaled high = scale(middle + margin, twos, tens);
    struct scaled whole = scale(middle, twos, tens);

    struct search s = {low.floor, high.floor - high.exact, whole.floor, 1, -tens};
    drop_digits(&s, 10000, 4);
    drop_digits(&s, 10, 1);

    uint64_t twice_rest = 2 * (whole.floor - s.digits * s.unit) + !whole.exact;
    bool next_is_nearer = twice_rest > s.unit || (twice_rest == s.unit && s.digits % 2 == 1);
    bool round_up = s.digits <= s.low || (next_is_nearer && s.digits < s.high);
    return (struct decimal){s.digits + round_up, s.exponent};
}

static bool is_small_integer(struct binary value, int precision)
{
    if (value.exponent >= 0)
        return value.exponent + precision <= 63;
    return value.exponent > -precision &&
           (value.mantissa & ((UINT64_C(1) << -value.exponent) - 1)) == 0;
}

/* Exact, but for the digits that lie below a quarter of the last place. */
static struct decimal small_integer(struct binary value)
{
    if (value.exponent <= 0)
        return (struct decimal){value.mantissa >> -value.exponent, 0};
    int dropped = value.exponent > 2 ? log10_of_power_of_2(value.exponent - 2) : 0;
    uint64_t unit = 1;
    for (int i = 0; i < dropped; i++)
        unit *= 10;
    return (struct decimal){((value.mantissa << value.exponent) + unit / 2) / unit, dropped};
}

/* `bits` is an IEEE 754 number without its sign, whose least value is 2^lowest_exponent. */
static struct decimal decimal_of_bits(uint64_t bits, int precision, int lowest_exponent)
{
    uint64_t hidden_bit = UINT64_C(1) << (precision - 1);
    int biased = (int)(bits >> (precision - 1));
    struct binary value = {bits, lowest_exponent};
    if (biased > 0)
        value =
            (struct binary){hidden_bit | (bits & (hidden_bit - 1)), lowest_exponent + biased - 1};

    struct decimal result =
        is_small_integer(value, precision) ? small_integer(value) : shortest(value);
    for (; result.digits % 10 == 0; result.digits /= 10)
        result.exponent++;
    return result;
}

struct decimal decimal_of_double(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return decimal_of_bits(bits & INT64_MAX, DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG);
}

struct decimal decimal_of_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return decimal_of_bits(bits & INT32_MAX, FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG);
}
