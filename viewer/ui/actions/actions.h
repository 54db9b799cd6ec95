/* What the keys and commands do. A `direction` is -1 or 1. */
#ifndef VIEWER_UI_ACTIONS_ACTIONS_H
#define VIEWER_UI_ACTIONS_ACTIONS_H

#include "viewer/ui/session.h"

/* time.c */
void zoom_time(struct session *session, int direction);
void pan_quarters(struct session *session, int quarters);
void move_column(struct session *session, int direction);
void go_to_run_end(struct session *session, int direction);
void fit_subject(struct session *session, int unused);
void fit_everything(struct session *session, int unused);
void mark_range(struct session *session, int unused);
void mark_selection(struct session *session, int unused);
/* ":12.5ms" moves the cursor there, and ":20ms..40ms" shows that range. */
bool go_to_time(struct session *session, const char *words, struct error *err);
/* Puts the cursor at exactly that time, and pans if it is out of view. */
void go_to_instant(struct session *session, double time);

/* rows.c */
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

/* row_commands.c */
bool set_row_count(struct session *session, const char *words, struct error *err);
bool go_to_rank(struct session *session, const char *words, struct error *err);
bool keep_ranks(struct session *session, const char *words, struct error *err);
bool choose_map(struct session *session, const char *words, struct error *err);

/* bookmarks.c */
void toggle_bookmark(struct session *session, int unused);
void next_bookmark(struct session *session, int unused);

/* selection.c */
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

/* find.c */
void ask_find(struct session *session, int unused);
void find_next(struct session *session, int direction);
void find_category(struct session *session, int unused);
void find_longest(struct session *session, int unused);
/* For , . < >: selects the row's next state or event, of one category unless that is NONE. */
void search_step(struct session *session, int direction, int category);
/* ":find TERMS". Without terms, it forgets the last find. */
bool find_terms(struct session *session, const char *words, struct error *err);

/* cause.c */
/* From a call that waits, to the call that it waited for. From any other state, to the last wait
 * before it on its rank. */
void go_to_cause(struct session *session, int unused);

/* places.c */
/* Brings the place into view, large enough to see, and puts the cursor or the selection on it. */
void go_to_place(struct session *session, struct place place);

/* display.c */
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

/* picture.c */
void next_cell_mode(struct session *session, int unused);
void next_coloring(struct session *session, int unused);
void toggle_path(struct session *session, int unused);
void ask_filter(struct session *session, int unused);
bool set_cell_mode(struct session *session, const char *words, struct error *err);
bool set_depth(struct session *session, const char *words, struct error *err);
bool set_coloring(struct session *session, const char *words, struct error *err);
bool set_filter(struct session *session, const char *words, struct error *err);

/* categories.c */
bool color_category(struct session *session, const char *words, struct error *err);
bool rename_category(struct session *session, const char *words, struct error *err);
bool hide_matching(struct session *session, const char *words, struct error *err);
bool show_matching(struct session *session, const char *words, struct error *err);

#endif
