/* What tviewer writes without a screen: reports, SVG and Chrome trace JSON. Each shows progress on
 * a terminal, and fails with one line for the caller to print; that is empty if a converter has
 * already said why. */
#ifndef VIEWER_EXPORT_EXPORT_H
#define VIEWER_EXPORT_EXPORT_H

#include "viewer/analysis/analysis.h"
#include "viewer/render/view.h"

/* The command line's own words; NULL where it gave none. */
struct report_options {
    const char *name;    /* --report */
    const char *format;  /* --format */
    const char *table;   /* --table */
    const char *against; /* --against: the path of the older trace or log */
    const char *time;    /* --time and --ranks, which apply to the older trace too */
    const char *ranks;
};

/* Needs no trace. It fails for a wrong command line, and the message lists the right names. */
bool report_options_check(const struct report_options *options, struct error *err);

/* Writes to standard output. */
bool export_report(const struct report_options *options, const struct question *question,
                   struct error *err);

/* In these, a path of "-" is standard output. A file appears whole or not at all, and is never the
 * trace itself. */

/* The size is in columns and lines, as for a frame; 0 chooses one. */
bool export_svg(const struct view *view, int width, int height, const char *path,
                struct error *err);

/* Of the question, the range and the members matter. `hidden` is the view's, by category. */
bool export_chrome(const struct question *question, const bool *hidden, const char *path,
                   struct error *err);

#endif
