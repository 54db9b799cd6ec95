/* The run that --against names, asked the same question as the newer one. */
#ifndef VIEWER_EXPORT_OLDER_RUN_H
#define VIEWER_EXPORT_OLDER_RUN_H

#include "viewer/export/export.h"
#include "viewer/log/source.h"

struct older_run {
    struct source *source;
    bool *members;
    struct question question;
};

/* In the map of the same title, and with the time and ranks that the options give, or else whole.
 * After a failure there is nothing to close. */
bool older_run_open(struct older_run *run, const struct report_options *options,
                    const struct question *newer, struct error *err);
void older_run_close(struct older_run *run);

#endif
