/* A progress bar on standard error, if that is a terminal and the job is not over at once. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

/* One that is zeroed shows nothing. */
struct progress {
    const char *label;
    double started, next_drawing;
    bool enabled, drawn;
    size_t step, step_count;
};

enum { RECORDS_PER_PROGRESS = 4096 };

struct progress progress_start(const char *label);

/* For a listing. It shows only if standard output is a file, since a terminal or a pager would be
 * written over. */
struct progress progress_start_listing(void);

/* For a job of equal steps, such as one for each file. They count from 0. */
void progress_step(struct progress *progress, size_t step, size_t step_count);

/* `done` runs from 0 to 1 in each step. Cheap enough to call once in RECORDS_PER_PROGRESS. */
void progress_show(struct progress *progress, double done);

/* Wipes the bar, as before a message. It comes back with the next progress_show. */
void progress_clear(struct progress *progress);

#endif
