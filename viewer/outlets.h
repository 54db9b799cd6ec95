/* Takes a trace to the screen, a printed frame, a report or an exported file. */
#ifndef VIEWER_OUTLETS_H
#define VIEWER_OUTLETS_H

#include "viewer/options.h"
#include "viewer/ui/session.h"

/* Starts the session, even if it fails. The caller frees that, and closes the trace that it has by
 * then. The error is empty if a converter has already said why. */
bool present(struct session *session, struct trace *trace, const struct options *options,
             struct error *err);

#endif
