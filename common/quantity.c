#include "common/quantity.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"

enum { SHOWN_UNITS = 4, MOST_DECIMALS = 12 };

static const struct time_unit units[] = {
    {"s", 1},     {"ms", 1e-3}, {"µs", 1e-6}, {"ns", 1e-9},
    {"us", 1e-6}, {"μs", 1e-6}, {"min", 60},  {"h", 3600},
};

/* What would round up to the next power of ten at three digits counts as that power. */
#define ROUNDS_TO_ONE 0.9995

struct time_unit time_unit_for(double seconds)
{
    size_t i = 0;
    while (seconds != 0 && i + 1 < SHOWN_UNITS && fabs(seconds) < ROUNDS_TO_ONE * units[i].seconds)
        i++;
    return units[i];
}

int decimals_for(double step)
{
    return step > 0 ? (int)fmin(fmax(ceil(-log10(step) - 1e-9), 0), MOST_DECIMALS) : 0;
}

static int decimals_for_three_digits(double value)
{
    value = fabs(value);
    return value == 0 || value >= 100 * ROUNDS_TO_ONE ? 0 : value >= 10 * ROUNDS_TO_ONE ? 1 : 2;
}

struct quantity duration_text(double seconds)
{
    struct time_unit unit = time_unit_for(seconds);
    double value = seconds / unit.seconds;
    struct quantity q;
    snprintf(q.text, sizeof q.text, "%.*f %s", decimals_for_three_digits(value), value, unit.name);
    return q;
}

double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

/* What rounds to zero is printed without a sign. */
static double unless_zero(double value, int decimals)
{
    return fabs(value) < 0.5 * pow(10, -decimals) ? 0 : value;
}

struct quantity time_text(double time, double step)
{
    struct time_unit unit = time_unit_for(fmax(fabs(time), step));
    int decimals = decimals_for(step / unit.seconds);
    struct quantity q;
    snprintf(q.text, sizeof q.text, "%.*f %s", decimals, unless_zero(time / unit.seconds, decimals),
             unit.name);
    return q;
}

struct quantity time_range_text(double start, double end, double step)
{
    struct time_unit unit = time_unit_for(fmax(fabs(start), fabs(end)));
    int decimals = decimals_for(step / unit.seconds);
    struct quantity q;
    snprintf(q.text, sizeof q.text, "%.*f to %.*f %s", decimals,
             unless_zero(start / unit.seconds, decimals), decimals,
             unless_zero(end / unit.seconds, decimals), unit.name);
    return q;
}

static struct quantity scaled_text(double value, double plain_below, const char *gap,
                                   const char *unit)
{
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t power = 0;
    if (fabs(value) >= plain_below)
        for (; fabs(value) >= 1000 * ROUNDS_TO_ONE && power + 1 < COUNT_OF(prefixes); power++)
            value /= 1000;
    struct quantity q;
    snprintf(q.text, sizeof q.text, "%.*f%s%s%s", power > 0 ? decimals_for_three_digits(value) : 0,
             value, gap, prefixes[power], unit);
    return q;
}

struct quantity count_text(double count)
{
    return scaled_text(count, 99999.5, "", "");
}

struct quantity bytes_text(double bytes)
{
    return scaled_text(bytes, 9999.5, " ", "B");
}

struct quantity percent_text(double share, int decimals)
{
    struct quantity q;
    snprintf(q.text, sizeof q.text, "%.*f%%", decimals, 100 * share);
    return q;
}

struct typed_time {
    double number;
    double unit; /* 0 if none was typed */
};

static bool parse_time(const char *text, size_t size, struct typed_time *time)
{
    /* Copied, or strtod would take a dot of the ".." that follows. */
    char copy[64];
    if (size >= sizeof copy)
        return false;
    while (size > 0 && text[size - 1] == ' ')
        size--;
    memcpy(copy, text, size);
    copy[size] = '\0';
    if (size == 0)
        return true;

    char *unit;
    time->number = strtod(copy, &unit);
    if (unit == copy || !isfinite(time->number))
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (strcasecmp(unit, units[i].name) == 0)
            time->unit = units[i].seconds;
    return time->unit > 0 || *unit == '\0';
}

static double seconds_of(struct typed_time time, struct typed_time other)
{
    return time.number * (time.unit > 0 ? time.unit : other.unit > 0 ? other.unit : 1);
}

bool parse_time_range(const char *text, double *start, double *end)
{
    const char *dots = strstr(text, "..");
    struct typed_time from = {-INFINITY, 0};
    struct typed_time to = {INFINITY, 0};
    if (!dots || !parse_time(text, (size_t)(dots - text), &from) ||
        !parse_time(dots + 2, strlen(dots + 2), &to))
        return false;
    *start = seconds_of(from, to);
    *end = seconds_of(to, from);
    return true;
}

bool read_time_option(const char *text, double *start, double *end, struct error *err)
{
    if (!parse_time_range(text, start, end))
        return error_set(err, "--time %s: give a range in s, ms, us or ns, as in 20ms..40ms", text);
    return *start < *end || error_set(err, "--time %s: the end must be after the start", text);
}
