/* Chrome trace JSON, as Perfetto reads it. */
#ifndef VIEWER_EXPORT_CHROME_H
#define VIEWER_EXPORT_CHROME_H

#include "viewer/export/job.h"

/* Of the question's range and members, without the categories that are `hidden`. Copies both. */
struct export_task chrome_task(const struct question *question, const bool *hidden);

#endif
