/* Choosing the rows and their order: tagging, removing, moving, pinning, sorting and grouping. */
#ifndef VIEWER_UI_ARRANGE_H
#define VIEWER_UI_ARRANGE_H

#include "viewer/analysis/study.h"

struct session;

struct arranging {
    const struct study *study; /* what a pending order waits for in this round, or NULL */
    bool dragging;             /* a label is held down */
};

/* Keys. Each acts on the tagged rows, or else on the cursor's. */
void tag_row(struct session *session, int unused);
void remove_rows(struct session *session, int unused);
void shift_rows(struct session *session, int direction); /* J is 1, K is -1 */
void pin_rows(struct session *session, int unused);

/* Returns whether any row was tagged. */
bool untag_rows(struct session *session);

/* The next order, or with `reverse` the same one backwards. */
void order_rows(struct session *session, int reverse);

/* ":order busy" */
bool set_order(struct session *session, const char *words, struct error *err);

/* Makes a fold of each cluster of ranks in a study of clusters_analysis: those by dependency if
 * the open panel's focus is on them, else those by behaviour. */
void fold_by_clusters(struct session *session, const struct study *study);

/* Moves the cursor's row to another of the scene's rows. If it is tagged, the others follow. */
void drag_rows(struct session *session, int row);

void arranging_refresh(struct session *session);
bool arranging_work(struct session *session, double deadline);
bool arranging_is_done(const struct session *session);
bool arranging_stop(struct session *session);

#endif
