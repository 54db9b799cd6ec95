/* Lets the viewer open whatever the converter can read, and keeps the result for next time. */
#ifndef VIEWER_LOG_OPEN_LOG_H
#define VIEWER_LOG_OPEN_LOG_H

#include "viewer/log/converter.h"

/* The SLOG2 file to show for `path`, which is that file itself if it is one. The caller frees it.
 * A result is used again only for the same options. NULL on failure; the error is then empty if the
 * converter has already said why. */
char *slog2_path_for(const char *path, struct conversion *how, struct error *err);

/* Makes the directories that lead to a file, for the user alone. */
void make_directories_for(char *path);

#endif
