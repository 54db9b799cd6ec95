/* The shell command that shows a view again. */
#ifndef VIEWER_EXPORT_COMMAND_LINE_H
#define VIEWER_EXPORT_COMMAND_LINE_H

#include "viewer/render/view.h"

/* One line without control characters, for the caller to free. */
char *command_line_of(const struct view *view);

/* False if rows were moved, pinned, opened or grouped, which no option can say. */
bool command_line_has_rows(const struct view *view);

#endif
