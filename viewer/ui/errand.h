/* A search that a key has started: it reads in slices, then moves the cursor to what it found. */
#ifndef VIEWER_UI_ERRAND_H
#define VIEWER_UI_ERRAND_H

#include "viewer/ui/session.h"

struct errand_plan {
    enum errand_kind kind;
    enum hunt_order order;
    struct finder *finder;
    struct hit from;
    int category, ordinal; /* as in a landing */
    /* Says so if `hit` is NULL, and else goes there. */
    void (*arrive)(struct session *session, const struct errand_plan *plan, const struct hit *hit);
    void (*key)(struct session *session, int argument); /* what started it */
    int argument;
};

struct errand {
    struct errand_plan plan;
    struct hunt hunt;
    bool has_wrapped;
    int repeats; /* how often its key was pressed again meanwhile */
    double show_progress_at;
};

/* Takes the finder over, and replaces any errand. A quick one is over when this returns. */
void errand_start(struct session *session, struct errand_plan plan);
void errand_drop(struct search *search);

/* If this key's errand is under way, has it run once more afterwards and returns true. */
bool errand_repeats(struct session *session, void (*key)(struct session *, int), int argument);

/* Returns whether there is more to show. */
bool errand_work(struct session *session, double deadline);

/* The last landing, if it is of this kind and the cursor is still there; else NULL. */
const struct landing *landing_at_cursor(const struct session *session, enum errand_kind kind);

#endif
