/* The interactive loop. */
#ifndef VIEWER_UI_BROWSE_H
#define VIEWER_UI_BROWSE_H

#include "viewer/ui/session.h"

/* Runs until the user quits. The terminal must be open. */
void browse(struct session *session);

/* Shows the news during a job that a command waits for, and takes the keys that have come. Returns
 * false if one of them asks to stop it. */
bool browse_while_busy(struct session *session, const char *news);

#endif
