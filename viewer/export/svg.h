/* The view as a vector picture, whose size depends on that of the page and not of the trace. */
#ifndef VIEWER_EXPORT_SVG_H
#define VIEWER_EXPORT_SVG_H

#include "viewer/export/job.h"
#include "viewer/render/view.h"

/* Copies the view. The size is in columns and lines, as for a frame; 0 chooses one. */
struct export_task svg_task(const struct view *view, int width, int height);

#endif
