/* Tells a command that is wrong from one that was written for another trace. */
#ifndef VIEWER_UI_COMMANDS_RELEVANCE_H
#define VIEWER_UI_COMMANDS_RELEVANCE_H

#include "viewer/ui/commands/run.h"

/* Of a command that failed: whether its words are sound, and name what this trace lacks. */
bool is_for_other_trace(const struct session *session, const struct request *request);

#endif
