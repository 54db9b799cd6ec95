/* What the panels are about: the marked range or else the view, or the whole run. */
#ifndef VIEWER_UI_PANELS_SCOPE_H
#define VIEWER_UI_PANELS_SCOPE_H

#include "viewer/analysis/analysis.h"

struct session;

/* Follows the view when zeroed. */
struct panel_scope {
    bool whole_run;
    /* Going to a table's line moves the view, and must not change that table. */
    const struct timelines *held; /* those of `members`, while the scope is held */
    struct slog2_span range;
    struct slog2_span marked; /* when it was held; marking another range lets it go */
    bool *members;
    bool by_tags; /* they were chosen so */
};

/* Its members hold until the next call. */
struct question session_question(struct session *session);

/* "the view", "the whole run" and so on. */
const char *scope_name(struct session *session);

void hold_scope(struct session *session);
void next_scope(struct session *session, int unused);

#endif
