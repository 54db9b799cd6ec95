/* A table's values as people read them. */
#ifndef VIEWER_RENDER_VALUE_TEXT_H
#define VIEWER_RENDER_VALUE_TEXT_H

#include "common/quantity.h"
#include "viewer/analysis/table.h"

struct value_text {
    char text[400];
};

/* Empty for none. Text from a trace is as the trace has it. */
struct value_text value_text(const struct table *table, size_t row, int column,
                             const struct trace *trace, const struct timelines *timelines);

/* Of a unit that is a number. */
struct quantity figure_text(enum unit unit, double value, const struct trace *trace);

/* Words stand at the left of their column, and the rest at the right. */
static inline bool unit_is_words(enum unit unit)
{
    return unit == UNIT_TEXT || unit == UNIT_CATEGORY;
}

#endif
