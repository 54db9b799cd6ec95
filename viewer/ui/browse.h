/* The interactive loop. */
#ifndef VIEWER_UI_BROWSE_H
#define VIEWER_UI_BROWSE_H

#include "viewer/ui/session.h"

/* Runs until the user quits. The terminal must be open. */
void browse(struct session *session);

#endif
