/* tviewer's command line. */
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "viewer/render/theme.h"
#include "viewer/render/view.h"

/* What --color takes besides a number of colours. */
enum { COLORS_AUTO = -1, COLORS_ALWAYS = -2 };

struct options {
    enum { TASK_VIEW, TASK_HELP, TASK_VERSION, TASK_KEYS } task;
    const char *path;
    bool frame, profile;
    int width, height; /* 0 unless given */
    int colors;
    struct look look; /* but for its colours */
    const char *time, *ranks, *map;
    struct slog2_span range; /* what `time` says */
    const char **hidden;     /* the caller frees the array */
    size_t hidden_count, hidden_room;
};

bool options_parse(struct options *options, int argc, char **argv, struct error *err);

/* Sets the view up as they ask. Fails if they name what the trace does not have. */
bool options_apply(const struct options *options, struct view *view, struct error *err);

void options_print_help(void);

#endif
