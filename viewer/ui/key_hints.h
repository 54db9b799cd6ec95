/* The line of keys, while just one applies. For the usual line, see screen.h. */
#ifndef VIEWER_UI_KEY_HINTS_H
#define VIEWER_UI_KEY_HINTS_H

#include "viewer/render/frame.h"
#include "viewer/ui/bindings.h"

void draw_only_key_hint(const struct frame *frame, enum action action, const char *label);

#endif
