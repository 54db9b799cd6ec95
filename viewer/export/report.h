/* Runs an analysis and writes its answer. */
#ifndef VIEWER_EXPORT_REPORT_H
#define VIEWER_EXPORT_REPORT_H

#include "viewer/analysis/study.h"
#include "viewer/export/job.h"

enum report_format { REPORT_TEXT, REPORT_CSV, REPORT_JSON, REPORT_DOT, REPORT_FORMATS };

struct report {
    const struct analysis *analysis;
    enum report_format format;
    int table;  /* NONE for all, or the usual one where the format holds only one */
    bool whole; /* as text too, tables keep all their rows */
};

/* Every analysis that has a report. Ends with NULL. */
extern const struct analysis *const reported_analyses[];

/* Whether any of its columns is for reports. */
bool is_reported(const struct table_layout *layout);

/* Copies what it is given. With `against`, the report is of what changed since that older run. */
struct export_task report_task(const struct report *report, const struct question *question,
                               const struct question *against);

#endif
