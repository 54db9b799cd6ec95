#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/decimal.h"
#include "common/number_text.h"
#include "tests/support/unit.h"

enum { ROUNDS = 20000 };

static char text[NUMBER_TEXT_ROOM];

static const char *ended(size_t length)
{
    text[length] = '\0';
    return text;
}

#define java_double(value) ended(double_text(text, value, NOTATION_JAVA))
#define java_float(value) ended(float_text(text, value, NOTATION_JAVA))
#define plain_double(value) ended(double_text(text, value, NOTATION_PLAIN))

static uint64_t random_bits(uint64_t *seed)
{
    uint64_t bits = 0;
    for (int i = 0; i < 4; i++)
        bits = bits << 16 | random_below(seed, 1 << 16);
    return bits;
}

/* Any bit pattern, a clock's reading in microseconds, or a time with every bit in use. */
static double random_double(uint64_t *seed)
{
    uint64_t bits = random_bits(seed);
    double value;
    memcpy(&value, &bits, sizeof value);
    switch (random_below(seed, 3)) {
    case 0:
        return isfinite(value) ? value : 1;
    case 1:
        return (double)(1 + bits % 1000000000) / 1e6;
    default:
        return ldexp((double)(bits | 1), -(int)random_below(seed, 100));
    }
}

static bool reads_back(const char *number, double value, bool as_float)
{
    return as_float ? strtof(number, NULL) == (float)value : strtod(number, NULL) == value;
}

/* The C library's search is slow but plainly right, where Java has no ways of its own. */
static void check_shortest(struct decimal ours, double value, bool as_float)
{
    int exponent;
    if (value == floor(value) || fabs(frexp(value, &exponent)) == 0.5)
        return;
    char expected[40];
    int precision = 1;
    do
        snprintf(expected, sizeof expected, "%.*e", precision++, fabs(value));
    while (!reads_back(expected, fabs(value), as_float));

    uint64_t digits = 0;
    for (const char *at = expected; *at != 'e'; at++)
        if (*at != '.')
            digits = 10 * digits + (uint64_t)(*at - '0');
    while (digits % 10 == 0)
        digits /= 10;
    require(ours.digits == digits, "%a is %s, not %" PRIu64, value, expected, ours.digits);
}

TEST(doubles_read_back_from_the_fewest_digits)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        double value = random_double(&seed);
        require(reads_back(java_double(value), value, false), "%a is not %s", value, text);
        require(reads_back(plain_double(value), value, false), "%a is not %s", value, text);
        check_shortest(decimal_of_double(value), value, false);
    }
}

TEST(floats_read_back_from_the_fewest_digits)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        float value =
            ldexpf((float)(1 + random_below(&seed, 1 << 24)), (int)random_below(&seed, 252) - 149);
        require(reads_back(java_float(value), value, true), "%a is not %s", value, text);
        check_shortest(decimal_of_float(value), value, true);
    }
}

TEST(powers_of_two_and_their_neighbours_read_back)
{
    for (int exponent = -1074; exponent < 1024; exponent++) {
        double power = ldexp(1, exponent);
        double values[] = {nextafter(power, 0), power, nextafter(power, INFINITY)};
        for (size_t i = 0; i < 3; i++)
            require(reads_back(java_double(values[i]), values[i], false), "%a is not %s", values[i],
                    text);
    }
}

TEST(java_notation_has_an_exponent_outside_a_thousandth_to_ten_million)
{
    assert_string_equal(java_double(12), "12.0");
    assert_string_equal(java_double(-1200.5), "-1200.5");
    assert_string_equal(java_double(0.001), "0.001");
    assert_string_equal(java_double(0.00099), "9.9E-4");
    assert_string_equal(java_double(9000000), "9000000.0");
    assert_string_equal(java_double(1e7), "1.0E7");
    assert_string_equal(java_double(-DBL_MAX), "-1.7976931348623157E308");
    assert_string_equal(java_double(DBL_TRUE_MIN), "4.9E-324");
    assert_string_equal(java_float(FLT_TRUE_MIN), "1.4E-45");
}

TEST(plain_notation_spells_out_any_likely_time)
{
    assert_string_equal(plain_double(1.5e-9), "0.0000000015");
    assert_string_equal(plain_double(1e14), "100000000000000.0");
    assert_string_equal(plain_double(1e15), "1.0E15");
    assert_string_equal(plain_double(-9e-10), "-9.0E-10");
}

TEST(values_without_digits_have_names)
{
    assert_string_equal(java_double(0.0), "0.0");
    assert_string_equal(java_double(-0.0), "-0.0");
    assert_string_equal(java_double(-NAN), "NaN");
    assert_string_equal(java_float(INFINITY), "Infinity");
    assert_string_equal(java_float(-INFINITY), "-Infinity");
}

TEST(large_integers_and_powers_of_two_get_the_digits_of_java_17)
{
    assert_string_equal(java_float(190970920960.0F), "1.90970921E11");
    assert_string_equal(java_float(0x1p-95F), "2.5243549E-29");
    assert_string_equal(java_double(0x1p-44), "5.6843418860808015E-14");
    assert_string_equal(java_double(2e23), "1.9999999999999998E23");
}

TEST(integers_are_as_printf_writes_them)
{
    uint64_t seed = 3;
    char expected[32];
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t bits = random_bits(&seed);
        bits >>= random_below(&seed, 64);
        int64_t value = (int64_t)(round % 2 ? bits : ~bits);
        snprintf(expected, sizeof expected, "%" PRId64, value);
        assert_string_equal(ended(integer_text(text, value)), expected);
        snprintf(expected, sizeof expected, "%" PRIx64, bits);
        assert_string_equal(ended(hex_text(text, bits)), expected);
    }
    assert_string_equal(ended(integer_text(text, INT64_MIN)), "-9223372036854775808");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_read_back_from_the_fewest_digits),
        cmocka_unit_test(floats_read_back_from_the_fewest_digits),
        cmocka_unit_test(powers_of_two_and_their_neighbours_read_back),
        cmocka_unit_test(java_notation_has_an_exponent_outside_a_thousandth_to_ten_million),
        cmocka_unit_test(plain_notation_spells_out_any_likely_time),
        cmocka_unit_test(values_without_digits_have_names),
        cmocka_unit_test(large_integers_and_powers_of_two_get_the_digits_of_java_17),
        cmocka_unit_test(integers_are_as_printf_writes_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
