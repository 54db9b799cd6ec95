/* Takes in the converter's progress and messages while the viewer has the screen. */
#ifndef VIEWER_LOG_LISTENER_H
#define VIEWER_LOG_LISTENER_H

#include <stddef.h>

#include "common/error.h"

struct listener {
    int ear, mouth;       /* what is written to the mouth is heard; -1 while closed */
    char progress[40];    /* what follows the bar: "42%, 3 s left" */
    struct error message; /* the last, without the command's name */
    char line[ERROR_SIZE];
    size_t length;
};

/* Sets errno on failure. It must be closed either way. */
bool listener_open(struct listener *listener);
void listener_close(struct listener *listener);

/* Reads what has come, after waiting at most so long for it. */
void listener_hear(struct listener *listener, int milliseconds);

#endif
