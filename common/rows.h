/* Writes a table as CSV or JSON, cell by cell, so that both have the same columns.
 *
 * CSV has a line of column names and then a line for each row. JSON is
 * {"schema":1,"table":"NAME","rows":[...]} with an object, on its own line, for each row. */
#ifndef COMMON_ROWS_H
#define COMMON_ROWS_H

#include "common/csv.h"
#include "common/json.h"

enum rows_format { ROWS_CSV, ROWS_JSON };

struct rows_layout {
    const char *name;
    int schema;                 /* raise it when a column goes or changes its meaning */
    const char *const *columns; /* ends with NULL */
};

struct rows {
    enum rows_format format;
    const char *const *columns;
    size_t column;
    struct csv csv;
    struct json json;
    struct output list_text;
};

void rows_begin(struct rows *rows, struct output *out, enum rows_format format,
                const struct rows_layout *layout);
void rows_end(struct rows *rows);

/* Each of these fills the next cell. A row ends with its last cell. */
void rows_none(struct rows *rows);
void rows_boolean(struct rows *rows, bool value);
void rows_integer(struct rows *rows, int64_t value);
void rows_double(struct rows *rows, double value);
void rows_float(struct rows *rows, float value);
void rows_bytes(struct rows *rows, const char *bytes, size_t size);
void rows_text(struct rows *rows, const char *text);

/* A cell that holds a JSON array, in CSV too. Write its elements to the result. */
struct json *rows_begin_list(struct rows *rows);
void rows_end_list(struct rows *rows);

#endif
