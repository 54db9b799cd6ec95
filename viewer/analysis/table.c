#include "viewer/analysis/table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"

void table_free(struct table *table)
{
    for (size_t i = 0; i < table->text_count; i++)
        free(table->texts[i]);
    free(table->texts);
    free(table->values);
    free(table->places);
    *table = (struct table){.layout = table->layout};
}

void table_add(struct table *table, struct place place, const double *values)
{
    size_t width = (size_t)table->layout->column_count;
    must_reserve(table->values, table->value_room, (table->row_count + 1) * width);
    memcpy(&table->values[table->row_count * width], values, width * sizeof *values);
    must_append(table->places, table->row_count, table->place_room) = place;
}

double table_text(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    must_append(table->texts, table->text_count, table->text_room) =
        must_format_list(format, arguments);
    va_end(arguments);
    return (double)(table->text_count - 1);
}

const char *table_words(const struct table *table, size_t row, int column,
                        const struct trace *trace, const struct timelines *timelines)
{
    double value = table_value(table, row, column);
    if (isnan(value))
        return NULL;
    switch (table->layout->columns[column].unit) {
    case UNIT_TEXT:
        return table->texts[(size_t)value];
    case UNIT_CATEGORY:
        return trace->categories[(size_t)value].name;
    case UNIT_TIMELINE:
        return timelines->items[(size_t)value].label;
    default:
        return NULL;
    }
}

struct sort_key {
    double value;
    size_t row;
};

struct sort_order {
    char *const *texts; /* if the values stand for these */
    int sign;
};

static int compare_keys(const void *left, const void *right, void *context)
{
    const struct sort_key *a = left;
    const struct sort_key *b = right;
    const struct sort_order *order = context;
    int result;
    if (isnan(a->value) || isnan(b->value))
        result = !isnan(b->value) - !isnan(a->value);
    else if (order->texts)
        result = order->sign *
                 strverscmp(order->texts[(size_t)a->value], order->texts[(size_t)b->value]);
    else
        result = order->sign * ((a->value > b->value) - (a->value < b->value));
    return result != 0 ? result : a->row < b->row ? -1 : 1;
}

size_t *table_order(const struct table *table, int column, bool falling, size_t most)
{
    bool is_text = table->layout->columns[column].unit == UNIT_TEXT;
    struct sort_order order = {is_text ? table->texts : NULL, falling ? -1 : 1};
    struct sort_key *keys = must_allocate(2 * most, sizeof *keys);
    size_t count = 0;
    bool has_floor = false;
    for (size_t row = 0; row < table->row_count && most > 0; row++) {
        struct sort_key key = {table_value(table, row, column), row};
        if (has_floor && compare_keys(&key, &keys[most - 1], &order) > 0)
            continue;
        keys[count++] = key;
        if (count == 2 * most) {
            qsort_r(keys, count, sizeof *keys, compare_keys, &order);
            count = most;
            has_floor = true;
        }
    }
    qsort_r(keys, count, sizeof *keys, compare_keys, &order);
    size_t *rows = must_allocate(most, sizeof *rows);
    for (size_t i = 0; i < most && i < count; i++)
        rows[i] = keys[i].row;
    free(keys);
    return rows;
}

void table_sort(struct table *table, int column, bool falling)
{
    size_t *rows = table_order(table, column, falling, table->row_count);
    size_t width = (size_t)table->layout->column_count;
    double *values = must_copy(table->values, table->row_count * width, sizeof *values);
    struct place *places = must_copy(table->places, table->row_count, sizeof *places);
    for (size_t i = 0; i < table->row_count; i++) {
        memcpy(&table->values[i * width], &values[rows[i] * width], width * sizeof *values);
        table->places[i] = places[rows[i]];
    }
    free(values);
    free(places);
    free(rows);
}
