/* Clicks, drags and the wheel. */
#ifndef VIEWER_UI_MOUSE_H
#define VIEWER_UI_MOUSE_H

#include "viewer/ui/session.h"

void mouse_handle(struct session *session, const struct input *input);

#endif
