/* The text of the Help panel, and searching it. */
#ifndef VIEWER_UI_PANELS_HELP_H
#define VIEWER_UI_PANELS_HELP_H

#include "viewer/ui/panels/panel.h"

void write_help(const struct session *session, struct sheet *sheet);

/* Opens the help at the next line with these words; without any, with the last ones. */
bool search_help(struct session *session, const char *words, struct error *err);

#endif
