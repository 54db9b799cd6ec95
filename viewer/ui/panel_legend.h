/* What commands need to know of the Legend panel. */
#ifndef VIEWER_UI_PANEL_LEGEND_H
#define VIEWER_UI_PANEL_LEGEND_H

struct session;

/* The category on the legend's current line; NONE unless the legend has the focus. */
int legend_category(struct session *session);

#endif
