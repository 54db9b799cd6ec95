/* The commands that put another trace in the session's place. If one fails, the old trace stays. */
#ifndef VIEWER_UI_COMMANDS_OPENING_H
#define VIEWER_UI_COMMANDS_OPENING_H

#include "common/error.h"

struct session;

bool open_trace(struct session *session, const char *words, struct error *err);
bool reload_trace(struct session *session, const char *words, struct error *err);
bool convert_again(struct session *session, const char *words, struct error *err);

#endif
