/* The search's part in the session: its background work, and the ticks on the minimap. */
#ifndef VIEWER_UI_SEARCH_H
#define VIEWER_UI_SEARCH_H

#include "viewer/analysis/find/hunt.h"

struct session;

enum errand_kind { ERRAND_NONE, ERRAND_MATCH, ERRAND_LONGEST, ERRAND_STEP };

/* The last hit that a key went to. The same key goes on from there while the cursor stays. */
struct landing {
    enum errand_kind kind;
    struct hit hit;
    int category, ordinal; /* of ERRAND_LONGEST: it is the n-th of its kind; NONE is any call */
    int timeline;          /* the cursor's, like the rest */
    double time;
    bool has_selection;
    struct occurrence selection;
};

/* Idle when zeroed. */
struct search {
    char terms[FIND_TEXT_ROOM]; /* of the last find; empty before the first */
    struct errand *errand;      /* the search that is under way, or NULL */
    struct census *census;      /* of the terms, for the minimap; or NULL */
    struct landing landing;
    bool only_lists; /* for a report of the matches, whose scope a find must not move */
};

void search_free(struct search *search);
void search_refresh(struct session *session);

/* For a change of terms. The next refresh starts another. */
void search_forget_census(struct search *search);

/* Works until the deadline. Returns whether there is more to show. */
bool search_work(struct session *session, double deadline);
bool search_is_done(const struct session *session);

/* Returns whether there was a search to stop. */
bool search_stop(struct session *session);

/* By column of the minimap, whether a match is known there; NULL without a find. */
const bool *search_match_columns(const struct session *session);

#endif
