/* Reports for programs: CSV and JSON, at full precision. */
#include <stdlib.h>

#include "viewer/export/rank_list.h"
#include "viewer/export/report_style.h"

enum { REPORT_SCHEMA = 1 };

#define LARGEST_EXACT_INTEGER 0x1p53

struct datum {
    enum { DATUM_REAL, DATUM_INTEGER, DATUM_TEXT } kind;
    double real; /* NAN for none */
    int64_t integer;
    const char *text;
};

static struct datum datum_of_label(const char *label)
{
    char *end;
    int64_t number = strtoll(label, &end, 10);
    return (struct datum){end > label && *end == '\0' ? DATUM_INTEGER : DATUM_TEXT,
                          .integer = number, .text = label};
}

static struct datum datum_at(const struct report_page *page, const struct table *table, size_t row,
                             int column)
{
    enum unit unit = table->layout->columns[column].unit;
    const char *words =
        table_words(table, row, column, page->question->trace, page->question->timelines);
    if (words)
        return unit == UNIT_TIMELINE ? datum_of_label(words)
                                     : (struct datum){DATUM_TEXT, .text = words};
    double value = table_value(table, row, column);
    bool counts = unit == UNIT_NUMBER || unit == UNIT_COUNT || unit == UNIT_BYTES;
    if (counts && fabs(value) <= LARGEST_EXACT_INTEGER && value == floor(value))
        return (struct datum){DATUM_INTEGER, .integer = (int64_t)value};
    return (struct datum){DATUM_REAL, .real = value};
}

static void csv_heading(struct report_page *page, const struct table *table)
{
    page->csv = (struct csv){.out = page->out};
    for (int i = 0; i < table->layout->column_count; i++)
        if (table->layout->columns[i].key)
            csv_text(&page->csv, table->layout->columns[i].key);
    csv_end_row(&page->csv);
}

static void csv_row(struct report_page *page, const struct table *table, size_t row)
{
    for (int i = 0; i < table->layout->column_count; i++) {
        if (!table->layout->columns[i].key)
            continue;
        struct datum datum = datum_at(page, table, row, i);
        if (datum.kind == DATUM_TEXT)
            csv_text(&page->csv, datum.text);
        else if (datum.kind == DATUM_INTEGER)
            csv_integer(&page->csv, datum.integer);
        else
            csv_double(&page->csv, datum.real);
    }
    csv_end_row(&page->csv);
}

const struct report_style csv_style = {.begin_table = csv_heading, .row = csv_row};

static void json_line_key(struct json *json, const char *key)
{
    json_new_line(json);
    json_key(json, key);
}

static void json_scope(struct json *json, const char *key, const struct question *question)
{
    char *ranks = rank_list(question->timelines, question->members);
    json_line_key(json, key);
    json_begin_object(json);
    json_key(json, "file");
    json_text(json, question->trace->name);
    json_key(json, "start_s");
    json_double(json, question->range.start);
    json_key(json, "end_s");
    json_double(json, question->range.end);
    json_key(json, "ranks");
    json_text(json, ranks);
    json_key(json, "map");
    json_text(json, question->timelines->title);
    json_end_object(json);
    free(ranks);
}

static void json_sentences(struct report_page *page, const struct answer *answer)
{
    struct json *json = &page->json;
    json_line_key(json, "headline");
    json_text(json, answer->headline.text);
    json_line_key(json, "caveats");
    json_begin_array(json);
    for (size_t i = 0; i < answer->caveat_count; i++)
        json_text(json, answer->caveats[i].text);
    json_end_array(json);
    page->has_headline = true;
}

static void json_begin(struct report_page *page, const struct answer *answer)
{
    struct json *json = &page->json;
    *json = (struct json){.out = page->out};
    json_begin_object(json);
    json_key(json, "schema");
    json_integer(json, REPORT_SCHEMA);
    json_key(json, "report");
    json_text(json, page->name);
    json_scope(json, "scope", page->question);
    if (page->against)
        json_scope(json, "against", page->against);
    if (answer)
        json_sentences(page, answer);
    json_line_key(json, "tables");
    json_begin_object(json);
}

static void json_begin_table(struct report_page *page, const struct table *table)
{
    json_line_key(&page->json, table->layout->name);
    json_begin_array(&page->json);
}

static void json_row(struct report_page *page, const struct table *table, size_t row)
{
    struct json *json = &page->json;
    json_new_line(json);
    json_begin_object(json);
    for (int i = 0; i < table->layout->column_count; i++) {
        if (!table->layout->columns[i].key)
            continue;
        struct datum datum = datum_at(page, table, row, i);
        json_key(json, table->layout->columns[i].key);
        if (datum.kind == DATUM_TEXT)
            json_text(json, datum.text);
        else if (datum.kind == DATUM_INTEGER)
            json_integer(json, datum.integer);
        else
            json_double(json, datum.real);
    }
    json_end_object(json);
}

static void json_end_table(struct report_page *page, const struct table_layout *layout)
{
    (void)layout;
    json_end_array(&page->json);
}

static void json_end(struct report_page *page, const struct answer *answer)
{
    json_end_object(&page->json);
    if (!page->has_headline)
        json_sentences(page, answer);
    json_end_object(&page->json);
    output_char(page->out, '\n');
}

const struct report_style json_style = {json_begin, json_begin_table, json_row, json_end_table,
                                        json_end};
