/* Following a chain of waits back to the rank that began it. */
#ifndef VIEWER_UI_CAUSE_H
#define VIEWER_UI_CAUSE_H

struct session;

/* From a call that waits, to the call that it waited for. From any other state, to the last wait
 * before it on its rank. */
void go_to_cause(struct session *session, int unused);

#endif
