/* The files to read for the logs that a user names. The parts of a job that has not merged them
 * stand in for its log, as they are at one instant. Running out of memory ends the process. */
#ifndef TRACE_CLOG2_INPUTS_H
#define TRACE_CLOG2_INPUTS_H

#include "trace/clog2/snapshot.h"

struct clog2_inputs {
    char **paths;
    struct clog2_snapshot *parts; /* for each path; not begun where that is a log by itself */
    size_t count, path_room, part_room;
    char *merged; /* the log that the first parts were to become; NULL if there are no parts */
    int64_t missing_ranks;
    bool is_quiet;
};

/* Says on standard error where it takes parts, and which are missing. Errors start with a path.
 * They must be freed, even after a failure. */
bool clog2_inputs_find(struct clog2_inputs *inputs, const char *const *names, size_t count,
                       struct error *err);

/* The same without a word, for all but one of the processes that read them. */
bool clog2_inputs_find_quietly(struct clog2_inputs *inputs, const char *const *names, size_t count,
                               struct error *err);
void clog2_inputs_free(struct clog2_inputs *inputs);

#endif
