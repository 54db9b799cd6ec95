/* tviewer's command line. */
#ifndef VIEWER_OPTIONS_H
#define VIEWER_OPTIONS_H

#include "viewer/export/export.h"

/* Where the view goes. */
enum outlet { OUTLET_SCREEN, OUTLET_FRAME, OUTLET_REPORT, OUTLET_SVG, OUTLET_CHROME };

struct texts {
    const char **items;
    size_t count, room;
};

/* A text is NULL, and a number 0, unless it was given. */
struct options {
    void (*answer)(void); /* as in struct invocation */
    enum outlet outlet;
    const char *outlet_option; /* the one that chose it */
    const char *path, *output;
    bool profile, no_config;
    int width, height;
    const char *colors, *lines, *ascii, *light; /* as the settings of these names take them */
    const char *time, *ranks, *map;
    struct slog2_span range; /* what `time` says */
    struct texts hidden, commands;
    struct report_options report;
    const char *find, *category;
    int clusters;
};

/* They must be freed even if it fails. */
bool options_parse(struct options *options, int argc, char **argv, struct error *err);
void options_free(struct options *options);

#endif
