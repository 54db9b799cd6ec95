#include "common/number_text.h"

#include <math.h>
#include <string.h>

#include "common/decimal.h"

enum { MOST_ZEROS = 16 }; /* that any notation puts before or after the digits */

static inline int digit_count(uint64_t value)
{
    int count = 1;
    for (; value >= 100000000; value /= 100000000)
        count += 8;
    if (value >= 10000) {
        value /= 10000;
        count += 4;
    }
    return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

static inline void put_pair(char *out, uint32_t value)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    memcpy(out, &pairs[(size_t)2 * value], 2);
}

/* Returns the end of the digits. */
static inline char *put_digits(char *out, uint64_t value, int count)
{
    char *end = out + count;
    for (; count >= 4; count -= 4, value /= 10000) {
        uint32_t four = (uint32_t)(value % 10000);
        put_pair(out + count - 4, four / 100);
        put_pair(out + count - 2, four % 100);
    }
    if (count >= 2) {
        put_pair(out + count - 2, (uint32_t)value % 100);
        value /= 100;
    }
    if (count % 2 == 1)
        out[0] = (char)('0' + value);
    return end;
}

size_t integer_text(char *out, int64_t value)
{
    uint64_t magnitude = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    *out = '-';
    return (size_t)(put_digits(out + (value < 0), magnitude, digit_count(magnitude)) - out);
}

size_t hex_text(char *out, uint64_t value)
{
    size_t length = 1;
    while (length < 16 && value >> 4 * length != 0)
        length++;
    for (size_t i = length; i-- > 0; value >>= 4)
        out[i] = "0123456789abcdef"[value & 15];
    return length;
}

/* Zeros fill up to the point and one place beyond it. */
static inline char *put_with_point(char *out, uint64_t digits, int count, int before_point)
{
    if (count <= before_point) {
        memset(put_digits(out, digits, count), '0', MOST_ZEROS);
        out[before_point] = '.';
        return out + before_point + 2;
    }
    char *end = put_digits(out + 1, digits, count);
    for (int i = 0; i < before_point; i++) {
        out[i] = out[i + 1];
        out[i + 1] = '.';
    }
    return end;
}

static char *put_decimal(char *out, struct decimal value, enum notation notation)
{
    int count = digit_count(value.digits);
    int power = value.exponent + count - 1;
    if (notation == NOTATION_JAVA ? power < -3 || power >= 7 : power < -9 || power >= 15) {
        out = put_with_point(out, value.digits, count, 1);
        *out++ = 'E';
        return out + integer_text(out, power);
    }
    if (power >= 0)
        return put_with_point(out, value.digits, count, power + 1);
    memset(out, '0', MOST_ZEROS);
    out[1] = '.';
    return put_digits(out + 1 - power, value.digits, count);
}

static size_t text_without_digits(char *out, double value)
{
    const char *word = isnan(value) ? "NaN" : isinf(value) ? "-Infinity" : "-0.0";
    word += word[0] == '-' && !signbit(value);
    return (size_t)((char *)mempcpy(out, word, strlen(word)) - out);
}

size_t double_text(char *out, double value, enum notation notation)
{
    if (value == 0 || !isfinite(value))
        return text_without_digits(out, value);
    *out = '-';
    return (size_t)(put_decimal(out + (value < 0), decimal_of_double(value), notation) - out);
}

size_t float_text(char *out, float value, enum notation notation)
{
    if (value == 0 || !isfinite(value))
        return text_without_digits(out, value);
    *out = '-';
    return (size_t)(put_decimal(out + (value < 0), decimal_of_float(value), notation) - out);
}
