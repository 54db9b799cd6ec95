/* From the words of a command line to a report. */
#ifndef VIEWER_EXPORT_REPORT_NAMES_H
#define VIEWER_EXPORT_REPORT_NAMES_H

#include "viewer/export/export.h"
#include "viewer/export/report.h"

/* An error lists the names that would do. */
bool report_named(const struct report_options *options, struct report *report, struct error *err);

#endif
