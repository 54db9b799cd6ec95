/* Reports for people: aligned tables with units. */
#include <stdlib.h>

#include "common/memory.h"
#include "common/safe_text.h"
#include "viewer/export/report_style.h"
#include "viewer/render/pen.h"
#include "viewer/render/value_text.h"

/* Of a table that is cut short. */
enum { MOST_ROWS = 20, COLUMN_GAP = 2 };

struct field {
    char text[SAFE_TEXT_ROOM(sizeof(struct value_text))];
};

/* The key, so that every format has the same names; but a time carries its own unit. */
static void heading_field(struct field *field, const struct column *column)
{
    int length = (int)strlen(column->key);
    if (length > 2 && strcmp(column->key + length - 2, "_s") == 0)
        length -= 2;
    snprintf(field->text, sizeof field->text, "%.*s", length, column->key);
}

static void value_field(struct field *field, const struct report_page *page,
                        const struct table *table, size_t row, int column)
{
    struct value_text value =
        value_text(table, row, column, page->question->trace, page->question->timelines);
    double number = table_value(table, row, column);
    if (isnan(number))
        snprintf(value.text, sizeof value.text, "-");
    else if (table->layout->columns[column].unit == UNIT_COUNT && number == floor(number))
        snprintf(value.text, sizeof value.text, "%.0f", number); /* there is room to be exact */
    safe_text(field->text, value.text, strlen(value.text));
}

/* Spaces wait for the next word, so that no line ends in them. */
static void put_field(struct report_page *page, const struct table *table, int column,
                      const struct field *field, int *spaces)
{
    int spare = max_int(page->widths[column] - text_width(field->text), 0);
    bool at_left = unit_is_words(table->layout->columns[column].unit);
    *spaces += at_left ? 0 : spare;
    for (; *spaces > 0 && field->text[0] != '\0'; --*spaces)
        output_char(page->out, ' ');
    output_text(page->out, field->text);
    *spaces += (at_left ? spare : 0) + COLUMN_GAP;
}

static size_t most_rows(const struct report_page *page)
{
    return page->whole ? SIZE_MAX : MOST_ROWS;
}

static void measure_columns(struct report_page *page, const struct table *table)
{
    enum { MOST_MEASURED = 2000 }; /* a later and wider value only shifts the rest of its line */
    size_t rows = table->row_count < most_rows(page) ? table->row_count : most_rows(page);
    size_t step = rows / MOST_MEASURED + 1;
    free(page->widths);
    page->widths = must_allocate((size_t)table->layout->column_count, sizeof *page->widths);
    for (int i = 0; i < table->layout->column_count; i++) {
        if (!table->layout->columns[i].key)
            continue;
        struct field field;
        heading_field(&field, &table->layout->columns[i]);
        page->widths[i] = text_width(field.text);
        for (size_t row = 0; row < rows; row += step) {
            value_field(&field, page, table, row, i);
            page->widths[i] = max_int(page->widths[i], text_width(field.text));
        }
    }
}

static void put_headline(struct report_page *page, const struct answer *answer)
{
    output_safe_text(page->out, answer->headline.text);
    output_char(page->out, '\n');
    page->has_headline = true;
}

static void text_begin(struct report_page *page, const struct answer *answer)
{
    if (answer)
        put_headline(page, answer);
}

static void text_begin_table(struct report_page *page, const struct table *table)
{
    if (table->row_count == 0)
        return;
    measure_columns(page, table);
    output_format(page->out, "%s%s:\n", page->has_headline ? "\n" : "", table->layout->name);
    int spaces = COLUMN_GAP;
    for (int i = 0; i < table->layout->column_count; i++) {
        if (!table->layout->columns[i].key)
            continue;
        struct field field;
        heading_field(&field, &table->layout->columns[i]);
        put_field(page, table, i, &field, &spaces);
    }
    output_char(page->out, '\n');
}

static void text_row(struct report_page *page, const struct table *table, size_t row)
{
    if (page->rows >= most_rows(page))
        return;
    int spaces = COLUMN_GAP;
    for (int i = 0; i < table->layout->column_count; i++) {
        if (!table->layout->columns[i].key)
            continue;
        struct field field;
        value_field(&field, page, table, row, i);
        put_field(page, table, i, &field, &spaces);
    }
    output_char(page->out, '\n');
}

static void text_end_table(struct report_page *page, const struct table_layout *layout)
{
    if (page->rows > most_rows(page))
        output_format(page->out, "  ... and %zu more; --table %s gives all %zu\n",
                      page->rows - most_rows(page), layout->name, page->rows);
}

static void text_end(struct report_page *page, const struct answer *answer)
{
    if (!page->has_headline || answer->caveat_count > 0)
        output_char(page->out, '\n');
    if (!page->has_headline)
        put_headline(page, answer);
    for (size_t i = 0; i < answer->caveat_count; i++) {
        output_text(page->out, "Note: ");
        output_safe_text(page->out, answer->caveats[i].text);
        output_char(page->out, '\n');
    }
}

const struct report_style text_style = {text_begin, text_begin_table, text_row, text_end_table,
                                        text_end};
