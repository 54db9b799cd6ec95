/* A copy of an ETL file on a corrected clock. */
#ifndef TRACE_ETL_REWRITE_H
#define TRACE_ETL_REWRITE_H

#include "common/output_file.h"
#include "common/progress.h"

/* Writes `path` to `out` with each time moved to the tick nearest to what `correct` makes of it:
 * the header's start, end and boot times and the stamps of buffers, records and call stacks.
 * `correct` must rise; it takes and gives seconds since the FILETIME `epoch`. Compressed buffers
 * are written expanded. A damaged buffer is an error, since its stamps could not all be moved.
 * Errors leave the path for the caller to prefix. */
bool etl_rewrite(const char *path, const struct output_file *out, int64_t epoch,
                 double (*correct)(double seconds_since_epoch, void *context), void *context,
                 struct progress *progress, struct error *err);

#endif
