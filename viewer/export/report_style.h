/* How a report's parts are spelled in one format. */
#ifndef VIEWER_EXPORT_REPORT_STYLE_H
#define VIEWER_EXPORT_REPORT_STYLE_H

#include "common/csv.h"
#include "common/json.h"
#include "viewer/analysis/analysis.h"

struct report_page {
    struct output *out;
    const char *name; /* the report's */
    const struct question *question;
    const struct question *against; /* that of the older run, or NULL */
    bool whole;                     /* no table is cut short */
    bool has_headline;              /* yet */
    size_t rows;                    /* of this table so far */
    int *widths;                    /* of its columns, as text */
    struct csv csv;
    struct json json;
};

/* A table may come in several batches of rows. Its answer is then not known until the end, and
 * `begin` gets NULL. All but `begin_table` and `row` may be NULL. */
struct report_style {
    void (*begin)(struct report_page *page, const struct answer *answer);
    void (*begin_table)(struct report_page *page, const struct table *first_batch);
    void (*row)(struct report_page *page, const struct table *table, size_t row);
    void (*end_table)(struct report_page *page, const struct table_layout *layout);
    void (*end)(struct report_page *page, const struct answer *answer);
};

extern const struct report_style text_style, csv_style, json_style;

#endif
