#include "viewer/analysis/find/amount.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/quantity.h"

/* Finer than any clock, and coarser than the rounding that makes 11 ms - 10 ms less than 1 ms. */
#define SLACK 1e-10
/* The screen shows three digits, and what it shows must be found when it is typed. */
#define THIRD_DIGIT 0.005

struct amount {
    double number;
    double unit; /* 0 if none was typed */
    int decimals;
};

/* As in du and dd: k and KiB are 1024, and kB is 1000. */
static double bytes_in(const char *unit)
{
    static const char prefixes[] = "kmgt";
    const char *prefix = strchr(prefixes, tolower((unsigned char)unit[0]));
    if (strcasecmp(unit, "b") == 0 || strcasecmp(unit, "bytes") == 0)
        return 1;
    if (!prefix)
        return 0;
    double power = (double)(prefix - prefixes + 1);
    if (unit[1] == '\0' || strcasecmp(unit + 1, "ib") == 0)
        return pow(1024, power);
    return strcasecmp(unit + 1, "b") == 0 ? pow(1000, power) : 0;
}

static double seconds_in(const char *unit)
{
    char range[32];
    double start;
    double end;
    snprintf(range, sizeof range, "1 %s..", unit);
    return parse_time_range(range, &start, &end) ? start : 0;
}

/* Leaves `at` alone unless the next word is a unit. */
static double read_unit(const char **at, enum amount_kind kind)
{
    char word[8] = "";
    const char *start = *at + strspn(*at, " ");
    size_t length = strcspn(start, " \t\r\n,|.-");
    if (kind == AMOUNT_WHOLE || length == 0 || length >= sizeof word)
        return 0;
    memcpy(word, start, length);
    double unit = kind == AMOUNT_TIME ? seconds_in(word) : bytes_in(word);
    if (unit > 0)
        *at = start + length;
    return unit;
}

static bool read_amount(const char **at, enum amount_kind kind, struct amount *amount)
{
    char *end;
    double number = strtod(*at, &end);
    if (end == *at || !isfinite(number) || (kind == AMOUNT_WHOLE && number != floor(number)))
        return false;
    if (end[-1] == '.' && *end == '.')
        end--;
    const char *point = memchr(*at, '.', (size_t)(end - *at));
    *at = end;
    *amount = (struct amount){number, read_unit(at, kind),
                              point ? (int)strspn(point + 1, "0123456789") : 0};
    return true;
}

static bool read_dash(const char **at)
{
    const char *next = *at + strspn(*at, " ");
    size_t length = strncmp(next, "..", 2) == 0 ? 2 : *next == '-' ? 1 : 0;
    if (length > 0)
        *at = next + length;
    return length > 0;
}

/* A number without a unit takes that of the range's other end. */
static double size_of(struct amount amount, struct amount other)
{
    return amount.number * (amount.unit > 0 ? amount.unit : other.unit > 0 ? other.unit : 1);
}

/* How far a value may be from the amount and still read as it. */
static double rounding_of(struct amount amount, enum amount_kind kind)
{
    if (kind != AMOUNT_TIME && amount.decimals == 0)
        return 0;
    amount.number = min_double(0.5 * pow(10, -amount.decimals), THIRD_DIGIT * fabs(amount.number));
    return size_of(amount, amount);
}

static bool read_range(const char **at, enum amount_kind kind, struct find_choice *choice)
{
    struct amount from = {-INFINITY, 0, 0};
    struct amount to = {INFINITY, 0, 0};
    bool has_from = read_amount(at, kind, &from);
    double margin = SLACK;
    if (!has_from && **at != '.')
        return false;
    if (!read_dash(at)) {
        to = from;
        margin += has_from ? rounding_of(from, kind) : 0;
    } else {
        read_amount(at, kind, &to);
    }
    choice->low = size_of(from, to) - margin;
    choice->high = size_of(to, from) + margin;
    return choice->low <= choice->high && (isfinite(choice->low) || isfinite(choice->high));
}

bool read_bounds(const char **at, enum amount_kind kind, enum comparison comparison,
                 struct find_choice *choice)
{
    if (comparison == IS_EQUAL || comparison == IS_UNEQUAL)
        return read_range(at, kind, choice);
    struct amount amount;
    if (!read_amount(at, kind, &amount))
        return false;
    double limit = size_of(amount, amount);
    double below = min_double(limit - SLACK, nextafter(limit, -INFINITY));
    double above = max_double(limit + SLACK, nextafter(limit, INFINITY));
    choice->low = comparison == IS_ABOVE      ? above
                  : comparison == IS_AT_LEAST ? limit - SLACK
                                              : -HUGE_VAL;
    choice->high = comparison == IS_BELOW     ? below
                   : comparison == IS_AT_MOST ? limit + SLACK
                                              : HUGE_VAL;
    return true;
}
