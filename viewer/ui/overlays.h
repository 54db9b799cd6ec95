/* Keeps the waits and the critical path that the timeline shows in step with the view. */
#ifndef VIEWER_UI_OVERLAYS_H
#define VIEWER_UI_OVERLAYS_H

#include "viewer/analysis/survey.h"
#include "viewer/ui/studies.h"

struct session;

/* Copies one study's stretches into an overlay of the survey that is on the screen. */
struct overlay_feed {
    const struct kept_study *source; /* NULL while the overlay is off */
    struct survey *survey;           /* retained; NULL too */
    struct question question;        /* that the overlay's contents answer */
    bool *members;                   /* the question's */
    size_t position;
};

/* Valid when zeroed. The survey holds what they gather, so a frame needs nothing from here. */
struct overlays {
    struct overlay_feed feeds[OVERLAY_KINDS];
};

void overlays_free(struct overlays *overlays);

/* Call after scene_update and studies_next_round. */
void overlays_refresh(struct session *session);

/* Call after studies_work. Returns whether there is more to show. */
bool overlays_work(struct session *session, double deadline);
bool overlays_is_done(const struct session *session);

#endif
