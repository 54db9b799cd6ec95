/* Work that looks into the file several times over and cannot pause, such as finding the cause of a
 * wait. In a large trace, it is given up when the screen is due or a key is waiting, and begun
 * again in the background. What the reader has learnt of large nodes is kept. */
#ifndef VIEWER_UI_ATTEMPT_H
#define VIEWER_UI_ATTEMPT_H

#include "viewer/analysis/table.h"

struct session;

struct attempt {
    void (*run)(struct session *session, int argument); /* NULL if no key's work is left */
    int argument;
    int times;          /* that its key was pressed */
    struct place place; /* for a key that needs one */
    bool has_selection; /* the work is dropped if the selection changes */
    struct occurrence selection;
};

/* Runs the function, which may change the view and the notice alone: now, or else later. */
void attempt(struct session *session, void (*run)(struct session *, int), int argument);

bool attempt_is_done(const struct session *session);
bool attempt_work(struct session *session, double deadline);

/* Returns whether there was something to stop. */
bool attempt_stop(struct session *session);

/* Around any other such work. The second returns whether it was done in full. */
void patience_begin(struct session *session, double deadline);
bool patience_end(struct session *session);

#endif
