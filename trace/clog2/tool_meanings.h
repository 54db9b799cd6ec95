/* What event numbers mean: what the log defines, or else what MPE's wrappers use them for.
 * Running out of memory ends the process. */
#ifndef TRACE_CLOG2_TOOL_MEANINGS_H
#define TRACE_CLOG2_TOOL_MEANINGS_H

#include "common/key_table.h"
#include "trace/clog2/preamble.h"
#include "trace/clog2/record.h"

enum clog2_role { CLOG2_UNDEFINED, CLOG2_STARTS_STATE, CLOG2_ENDS_STATE, CLOG2_SOLO };

struct clog2_meaning {
    int32_t event;
    enum clog2_role role;
    bool is_from_log, starts_poll;
    struct clog2_definition definition;
};

/* Start from {.preamble = ...}. */
struct clog2_meanings {
    const struct clog2_preamble *preamble;
    struct clog2_meaning *items; /* of each event that was defined or asked for */
    size_t count, room;
    struct key_table by_event;
};

/* Takes a definition. The last one of an event counts. */
void clog2_meanings_learn(struct clog2_meanings *meanings, const struct clog2_record *record);

/* Never NULL. It lives until the next call of either function. */
const struct clog2_meaning *clog2_meaning_of(struct clog2_meanings *meanings, int32_t event);

void clog2_meanings_free(struct clog2_meanings *meanings);

#endif
