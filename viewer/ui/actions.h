/* What the keys do. A `direction` is -1 or 1. */
#ifndef VIEWER_UI_ACTIONS_H
#define VIEWER_UI_ACTIONS_H

#include "viewer/ui/session.h"

/* time_actions.c */
void zoom_time(struct session *session, int direction);
void pan_quarters(struct session *session, int quarters);
void move_column(struct session *session, int direction);
void go_to_run_end(struct session *session, int direction);
void fit_subject(struct session *session, int unused);
void fit_everything(struct session *session, int unused);
void mark_range(struct session *session, int unused);
void mark_selection(struct session *session, int unused);
void fit_span(struct session *session, struct slog2_span span);

/* row_actions.c */
void move_row(struct session *session, int rows);
void move_half_pages(struct session *session, int half_pages);
void go_to_outer_row(struct session *session, int direction);
void zoom_rows(struct session *session, int direction);
void expand_rows(struct session *session, int all);
void restore_rows(struct session *session, int unused);
void next_map(struct session *session, int unused);
void scroll_rows(struct session *session, int rows);
/* Gives the timeline a row of its own on the screen, and puts the cursor there. */
void reveal_timeline(struct session *session, int timeline);
/* False if the cursor is not on a fold. */
bool open_fold(struct session *session);

/* selection_actions.c */
void step_state(struct session *session, int direction);
void step_alike(struct session *session, int direction);
void select_parent(struct session *session, int unused);
void select_child(struct session *session, int unused);
void follow_message(struct session *session, int direction);
void next_message(struct session *session, int unused);
/* Selects the call at that end, with the message as its current one. */
void go_to_message_end(struct session *session, struct message message, bool to_send);
void select_occurrence(struct session *session, const struct occurrence *occurrence);
/* Selects the category's next occurrence on any row, and zooms in far enough to see it. */
void go_to_category(struct session *session, int category);

/* places.c */
/* Brings the place into view, large enough to see, and puts the cursor or the selection on it. */
void go_to_place(struct session *session, struct place place);

/* display_actions.c */
void hide_subject(struct session *session, int all_others);
void show_all(struct session *session, int unused);
void next_message_mode(struct session *session, int unused);
void flip_sidebar(struct session *session, int unused);
void travel_history(struct session *session, int direction);
void enter_subject(struct session *session, int unused);
void cancel(struct session *session, int unused);
void close_or_quit(struct session *session, int unused);
void stop_or_quit(struct session *session, int unused);
void ask_terminal(struct session *session, int request);
void hide_category(struct session *session, int category, bool all_others);

#endif
