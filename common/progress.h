/* A progress bar on standard error, if that is a terminal and the job is not over at once. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <stdbool.h>

struct progress {
    const char *label;
    double started, next_drawing;
    bool enabled, drawn;
};

struct progress progress_start(const char *label);

/* `done` runs from 0 to 1. Cheap enough to call every few thousand records. */
void progress_show(struct progress *progress, double done);

/* Wipes the bar, as before a message. It comes back with the next progress_show. */
void progress_clear(struct progress *progress);

#endif
