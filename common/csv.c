#include "common/csv.h"

#include <math.h>

void csv_end_row(struct csv *csv)
{
    output_char(csv->out, '\n');
    csv->in_row = false;
}

static void begin_field(struct csv *csv)
{
    if (csv->in_row)
        output_char(csv->out, ',');
    csv->in_row = true;
}

void csv_empty(struct csv *csv)
{
    begin_field(csv);
}

void csv_integer(struct csv *csv, int64_t value)
{
    begin_field(csv);
    output_integer(csv->out, value);
}

void csv_double(struct csv *csv, double value)
{
    begin_field(csv);
    if (isfinite(value))
        output_double(csv->out, value, NOTATION_PLAIN);
}

void csv_float(struct csv *csv, float value)
{
    begin_field(csv);
    if (isfinite(value))
        output_float(csv->out, value, NOTATION_PLAIN);
}

/* Some spreadsheets trim spaces before they look. */
static bool is_formula(const char *bytes, size_t size)
{
    size_t i = 0;
    while (i < size && bytes[i] == ' ')
        i++;
    return i < size && (bytes[i] == '=' || bytes[i] == '+' || bytes[i] == '-' || bytes[i] == '@');
}

/* Where the decimal mark is a comma, spreadsheets split fields at semicolons. */
static bool needs_quotes(const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == ',' || bytes[i] == '"' || bytes[i] == ';')
            return true;
    return false;
}

void csv_bytes(struct csv *csv, const char *bytes, size_t size)
{
    begin_field(csv);
    bool quoted = needs_quotes(bytes, size);
    if (quoted)
        output_char(csv->out, '"');
    if (is_formula(bytes, size))
        output_char(csv->out, '\'');
    for (size_t i = 0; i < size;) {
        const char *quote = memchr(bytes + i, '"', size - i);
        size_t length = quote ? (size_t)(quote - bytes) + 1 - i : size - i;
        output_safe_bytes(csv->out, bytes + i, length);
        if (quote)
            output_char(csv->out, '"');
        i += length;
    }
    if (quoted)
        output_char(csv->out, '"');
}

void csv_text(struct csv *csv, const char *text)
{
    csv_bytes(csv, text, strlen(text));
}
