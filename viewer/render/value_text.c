#include "viewer/render/value_text.h"

#include <stdio.h>

/* Instants get the digits that tell this many parts of the run apart. */
#define TIME_STEPS 1e5

struct quantity figure_text(enum unit unit, double value, const struct trace *trace)
{
    struct quantity figure = {""};
    if (isnan(value))
        return figure;
    switch (unit) {
    case UNIT_COUNT:
        return count_text(value);
    case UNIT_BYTES:
        return bytes_text(value);
    case UNIT_SECONDS:
        return duration_text(value);
    case UNIT_TIME:
        return time_text(value, span_length(trace->span) / TIME_STEPS);
    case UNIT_SHARE:
        return percent_text(value, 1);
    default:
        snprintf(figure.text, sizeof figure.text, "%.*f", unit == UNIT_RATIO ? 2 : 0, value);
        return figure;
    }
}

struct value_text value_text(const struct table *table, size_t row, int column,
                             const struct trace *trace, const struct timelines *timelines)
{
    const char *words = table_words(table, row, column, trace, timelines);
    struct quantity figure = {""};
    if (!words)
        figure = figure_text(table->layout->columns[column].unit, table_value(table, row, column),
                             trace);
    struct value_text result;
    snprintf(result.text, sizeof result.text, "%s", words ? words : figure.text);
    return result;
}
