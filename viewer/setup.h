/* Brings a new session to where the config file, the options and -c put it, in that order. */
#ifndef VIEWER_SETUP_H
#define VIEWER_SETUP_H

#include "viewer/options.h"
#include "viewer/ui/session.h"

/* Fails if the options name what the trace does not have, or a command fails. The session is
 * started either way, and :open may have given it another trace. */
bool set_up(struct session *session, struct trace *trace, const struct options *options,
            FILE *profile, struct error *err);

#endif
