/* Rows of figures, each with its place on the timeline. Panels and reports show the same table. */
#ifndef VIEWER_ANALYSIS_TABLE_H
#define VIEWER_ANALYSIS_TABLE_H

#include <math.h>

#include "viewer/analysis/timelines.h"

/* Every value is a double, and NAN is none. */
enum unit {
    UNIT_TEXT,     /* what table_text returned */
    UNIT_CATEGORY, /* shown by its name */
    UNIT_TIMELINE, /* shown by its label */
    UNIT_NUMBER,   /* a whole number that names something, such as a tag */
    UNIT_COUNT,
    UNIT_BYTES,
    UNIT_SECONDS, /* a length of time */
    UNIT_TIME,    /* an instant */
    UNIT_SHARE,   /* from 0 to 1 */
    UNIT_RATIO,
};

struct column {
    const char *key;     /* in reports, where it must never change: "self_s"; NULL to leave out */
    const char *heading; /* on the screen: "self"; NULL to leave out */
    enum unit unit;
    int need; /* a narrow screen drops the highest numbers first, and never 0 */
};

struct table_layout {
    const char *name; /* for --table */
    const struct column *columns;
    int column_count;
};

#define TABLE_LAYOUT(name, columns)                                                                \
    {                                                                                              \
        (name), (columns), (int)(sizeof(columns) / sizeof *(columns))                              \
    }

/* Where a row leads. What does not apply is NONE, and a time that does not is NAN. */
struct place {
    struct slog2_span span;
    int timeline, category;
    int line; /* if set, the place is that one state or event, or an arrow from that line */
};

static inline struct place place_of(int timeline, int category)
{
    return (struct place){{NAN, NAN}, timeline, category, NONE};
}

static inline struct place place_of_occurrence(const struct timelines *timelines,
                                               struct occurrence what)
{
    return (struct place){what.span, timeline_of(timelines, what.line), what.category, what.line};
}

struct table {
    const struct table_layout *layout;
    double *values;
    struct place *places;
    size_t row_count, value_room, place_room;
    char **texts;
    size_t text_count, text_room;
};

void table_free(struct table *table);

/* Takes one value for each column. */
void table_add(struct table *table, struct place place, const double *values);

/* Keeps a text, and returns the value that stands for it. */
double table_text(struct table *table, const char *format, ...) PRINTF_LIKE(2);

/* A category or timeline as a value. */
static inline double value_of(int index)
{
    return index == NONE ? (double)NAN : index;
}

static inline double table_value(const struct table *table, size_t row, int column)
{
    return table->values[row * (size_t)table->layout->column_count + (size_t)column];
}

/* The words of a text, category or timeline; NULL for a number or for none. */
const char *table_words(const struct table *table, size_t row, int column,
                        const struct trace *trace, const struct timelines *timelines);

/* Stable; rows without a value go last. Texts go by letter, the rest by value. */
void table_sort(struct table *table, int column, bool falling);

/* The first `most` rows of that order, for the caller to free. */
size_t *table_order(const struct table *table, int column, bool falling, size_t most);

#endif
