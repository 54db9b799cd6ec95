/* The config file: commands that run whenever a trace is opened. */
#ifndef VIEWER_UI_COMMANDS_CONFIG_H
#define VIEWER_UI_COMMANDS_CONFIG_H

#include "common/error.h"

struct session;

/* Runs every line that it can. A bad one is reported on standard error, unless the screen is in
 * use, and the first of them in `err`. Having no such file is fine. */
bool load_config(struct session *session, struct error *err);

/* ":save": brings the file's `set` lines up to date, and leaves its other lines as they are. */
bool save_config(struct session *session, const char *words, struct error *err);

#endif
