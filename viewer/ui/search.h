/* The keys that find, and that go to a time or a bookmark. Searches run in slices. */
#ifndef VIEWER_UI_SEARCH_H
#define VIEWER_UI_SEARCH_H

#include "viewer/analysis/analysis.h"

struct session;

/* Idle when zeroed. */
struct search {
    char terms[FIND_TEXT_ROOM]; /* of the last find; empty before the first */
    struct errand *errand;      /* the search that is under way, or NULL */
    struct census *census;      /* of the terms, for the minimap; or NULL */
};

void search_free(struct search *search);
void search_refresh(struct session *session);

/* Works until the deadline. Returns whether there is more to show. */
bool search_work(struct session *session, double deadline);
bool search_is_done(const struct session *session);

/* Returns whether there was a search to stop. */
bool search_stop(struct session *session);

/* By column of the minimap, whether a match is known there; NULL without a find. */
const bool *search_match_columns(const struct session *session);

/* Keys. A `direction` is -1 or 1. */
void ask_find(struct session *session, int unused);        /* / */
void find_next(struct session *session, int direction);    /* n N */
void find_category(struct session *session, int unused);   /* * */
void find_longest(struct session *session, int unused);    /* L */
void toggle_bookmark(struct session *session, int unused); /* m */
void next_bookmark(struct session *session, int unused);   /* ' */

/* For , . < >: selects the row's next state or event, of one category unless that is NONE. */
void search_step(struct session *session, int direction, int category);

/* ":find TERMS". Without terms, it forgets the last find. */
bool find_terms(struct session *session, const char *words, struct error *err);

/* ":12.5ms" moves the cursor there, and ":20ms..40ms" shows that range. */
bool go_to_time(struct session *session, const char *words, struct error *err);

#endif
