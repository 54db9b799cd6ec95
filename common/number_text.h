/* Numbers as text, fast and whatever the locale. Each function needs NUMBER_TEXT_ROOM bytes at
 * `out`, writes no NUL, and returns the length. Real numbers read back as the same value. */
#ifndef COMMON_NUMBER_TEXT_H
#define COMMON_NUMBER_TEXT_H

#include <stddef.h>
#include <stdint.h>

enum { NUMBER_TEXT_ROOM = 48 };

enum notation {
    NOTATION_JAVA,  /* as Java 17 prints: 12.0, 0.0015, 3.5887E-5, 1.0E7, NaN, -Infinity */
    NOTATION_PLAIN, /* the same, but with no exponent from 1E-9 up to 1E15 */
};

size_t integer_text(char *out, int64_t value);
size_t hex_text(char *out, uint64_t value); /* lower case, with no prefix or padding */
size_t double_text(char *out, double value, enum notation notation);
size_t float_text(char *out, float value, enum notation notation);

#endif
