#include "common/rows.h"

#include <assert.h>

void rows_begin(struct rows *rows, struct output *out, enum rows_format format,
                const struct rows_layout *layout)
{
    *rows = (struct rows){
        .format = format, .columns = layout->columns, .csv = {.out = out}, .json = {.out = out}};
    if (format == ROWS_CSV) {
        for (const char *const *column = layout->columns; *column; column++)
            csv_text(&rows->csv, *column);
        csv_end_row(&rows->csv);
        return;
    }
    json_begin_object(&rows->json);
    json_key(&rows->json, "schema");
    json_integer(&rows->json, layout->schema);
    json_key(&rows->json, "table");
    json_text(&rows->json, layout->name);
    json_key(&rows->json, "rows");
    json_begin_array(&rows->json);
}

void rows_end(struct rows *rows)
{
    assert(rows->column == 0);
    if (rows->format == ROWS_JSON)
        output_text(rows->json.out, "\n]}\n");
    output_close(&rows->list_text);
}

/* Returns whether the cell is one of JSON. */
static bool begin_cell(struct rows *rows)
{
    if (rows->format == ROWS_CSV)
        return false;
    if (rows->column == 0) {
        json_new_line(&rows->json);
        json_begin_object(&rows->json);
    }
    json_key(&rows->json, rows->columns[rows->column]);
    return true;
}

static void end_cell(struct rows *rows)
{
    if (rows->columns[++rows->column])
        return;
    rows->column = 0;
    if (rows->format == ROWS_JSON)
        json_end_object(&rows->json);
    else
        csv_end_row(&rows->csv);
}

void rows_none(struct rows *rows)
{
    if (begin_cell(rows))
        json_null(&rows->json);
    else
        csv_empty(&rows->csv);
    end_cell(rows);
}

void rows_boolean(struct rows *rows, bool value)
{
    if (begin_cell(rows))
        json_boolean(&rows->json, value);
    else
        csv_text(&rows->csv, value ? "true" : "false");
    end_cell(rows);
}

void rows_integer(struct rows *rows, int64_t value)
{
    if (begin_cell(rows))
        json_integer(&rows->json, value);
    else
        csv_integer(&rows->csv, value);
    end_cell(rows);
}

void rows_double(struct rows *rows, double value)
{
    if (begin_cell(rows))
        json_double(&rows->json, value);
    else
        csv_double(&rows->csv, value);
    end_cell(rows);
}

void rows_float(struct rows *rows, float value)
{
    if (begin_cell(rows))
        json_float(&rows->json, value);
    else
        csv_float(&rows->csv, value);
    end_cell(rows);
}

void rows_bytes(struct rows *rows, const char *bytes, size_t size)
{
    if (begin_cell(rows))
        json_bytes(&rows->json, bytes, size);
    else
        csv_bytes(&rows->csv, bytes, size);
    end_cell(rows);
}

void rows_text(struct rows *rows, const char *text)
{
    rows_bytes(rows, text, strlen(text));
}

struct json *rows_begin_list(struct rows *rows)
{
    if (!begin_cell(rows)) {
        rows->list_text.size = 0;
        rows->json = (struct json){.out = &rows->list_text};
    }
    json_begin_array(&rows->json);
    return &rows->json;
}

void rows_end_list(struct rows *rows)
{
    json_end_array(&rows->json);
    if (rows->format == ROWS_CSV)
        csv_bytes(&rows->csv, rows->list_text.text, rows->list_text.size);
    end_cell(rows);
}
