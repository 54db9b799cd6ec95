/* What was skipped or mended on the way, counted for a command's summary. */
#ifndef TRACE_REMARKS_H
#define TRACE_REMARKS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define REMARK_CUT_SHORT "Logs that were cut short"

struct remark {
    char *text;
    int64_t count;
};

/* Starts zeroed. */
struct remarks {
    struct remark *items; /* in the order of their first mention */
    size_t count, room;
};

/* `text` is copied, and reads well before a count, such as "Skipped ends without a start". */
void remark(struct remarks *remarks, const char *text, int64_t count);
bool remarks_have(const struct remarks *remarks, const char *text);
void remarks_free(struct remarks *remarks);

#endif
